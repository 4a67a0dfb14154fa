#pragma once

#include <preflight/cpython/model/parsers.hpp>
#include <preflight/cpython/model/target.hpp>
#include <preflight/schema/schema.hpp>

#include <cstddef>

// The vocabulary of CPython's field declarations.

/// Declares a field that is a member of CPython's structs. Its note gives the member's offset in any struct that has
/// it, and -1 in any other, so the model needs neither Python.h nor a second list.
#define PREFLIGHT_MEMBER(member, ...)                                                                                  \
    ::preflight::detail::with_name<#member>(__VA_ARGS__, []<class Struct>(Struct*) {                                   \
        if constexpr (requires { &Struct::member; })                                                                   \
            return static_cast<int>(offsetof(Struct, member));                                                         \
        else                                                                                                           \
            return -1;                                                                                                 \
    })

namespace preflight::cpython {

/// When a source is read.
enum phase : std::uint8_t {
    main_phase,
    early_phase,     ///< before pre-initialization; of -X options, only those on the command line count
    preconfig_phase, ///< the same, once the Windows code page is decided
    locale_phase,    ///< in pre-initialization, and only if the locale may be configured
    warning_phase,   ///< ahead of the command line, whose filters come later
    import_phase,    ///< only if importlib is installed
    phase_count,
};

/// The source of the deprecated variables, such as Py_OptimizeFlag, that the compat preset reads.
inline constexpr channel legacy_global = channel::custom;

namespace declare {

/// The second argument of PREFLIGHT_MEMBER begins with this.
template <class T>
constexpr field_t<"", T> as(const char* doc) noexcept {
    return field<"", T>(doc);
}

using open_flag = maybe<bool>;
using open_int = maybe<int>;
using string = maybe<text>;
using strings = list<text>;

inline constexpr reading turns_on = reading().gives(1);
inline constexpr reading turns_off = reading().gives(0);
inline constexpr reading counts{combine::count};
inline constexpr reading appends{combine::append};
inline constexpr reading if_unset{combine::if_unset};
inline constexpr reading if_open{combine::if_unset_in_code};
inline constexpr reading raises_level = reading(combine::maximum).parsed_by(parse::level);
inline constexpr reading off_unless_zero = reading().parsed_by(parse::switch_to<0>);
inline constexpr reading zero_or_one = reading().parsed_by(parse::zero_or_one, "0 or 1");
inline constexpr reading copies_global = if_unset.parsed_by(parse::level);
inline constexpr reading negates_global = if_unset.parsed_by(parse::negated);

} // namespace declare
} // namespace preflight::cpython
