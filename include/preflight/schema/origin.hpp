#pragma once

#include <preflight/core/format.hpp>

namespace preflight {

enum class source : std::uint8_t {
    default_value,
    baseline, ///< a preset that stands in for the defaults, so that overriding it is never a contradiction
    implied,  ///< follows from another field
    computed, ///< worked out by a pass
    preset,
    code,
    file,
    environment,
    command_line,
};

/// Where a value came from.
struct origin {
    text detail; ///< the preset, variable, flag, file or reason
    source kind = source::default_value;

    constexpr origin() noexcept = default;
    constexpr origin(source what, text which = {}) noexcept : detail(std::move(which)), kind(what) {}

    /// `literal` is not copied.
    constexpr void become(source new_kind, std::string_view literal) noexcept {
        kind = new_kind;
        detail.refer_to(literal);
    }

    /// Whether somebody chose the value.
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool is_chosen() const noexcept { return kind >= source::preset; }

    /// For example "preset isolated", "environment: PORT" or "command line: -v".
    [[nodiscard]] PREFLIGHT_COLD constexpr text describe() const noexcept {
        constexpr const char* labels[] = {"default",     "preset ", "implied by ",   "computed: ",    "preset ",
                                          "set in code", "file: ",  "environment: ", "command line: "};
        return concat({labels[static_cast<std::size_t>(kind)], printable(detail)});
    }

    friend constexpr bool operator==(const origin&, const origin&) = default;
    friend constexpr bool operator==(const origin& left, std::string_view right) noexcept {
        return same(left.describe(), right);
    }
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const origin& value) {
        return out << value.describe();
    }
};

} // namespace preflight
