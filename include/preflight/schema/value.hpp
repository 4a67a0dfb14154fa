#pragma once

#include <preflight/core/format.hpp>
#include <preflight/schema/maybe.hpp>
#include <preflight/schema/origin.hpp>

namespace preflight {

/// One field of a config. Every type is stored this way, so passes are plain functions, compiled once.
struct cell {
    std::int64_t number = 0; ///< holds the field's sentinel while it is unset
    text string{};
    list<text> items{};
    [[no_unique_address]] origin from{}; // the flags go in its padding
    bool is_unset = false;
    bool is_replaced = false; ///< a list that no longer builds on what came before it
    bool is_unknown = false;  ///< in a compile-time check: given at run time

    [[nodiscard]] constexpr bool same_value(const cell& other) const noexcept {
        return is_unset == other.is_unset && number == other.number && string == other.string && items == other.items;
    }
};

template <>
inline constexpr bool detail::grows_often<cell> = true;

enum class shape : std::uint8_t { boolean, integer, text, list };

/// What kind of value was given in code, to be compared with the field's type.
enum class given : std::uint8_t {
    nothing,
    boolean,
    integer,
    text,
    list,
    no_value,
    other,
    enumerator,
    real,
    duration,
    size,
    custom,
};

constexpr unsigned bit(given kind) noexcept { return 1U << static_cast<unsigned>(kind); }

/// A number given in code, with the unit that it counts.
struct amount {
    integer number{};
    std::string_view unit{};
};

struct field_info;

/// The behaviour of a type beyond bool, integers and text. Passes reach it through the field, so a program holds the
/// code of the types that it uses and no other.
class codec {
public:
    given kind = given::other;
    unsigned also_takes = 0;   ///< bits of `given`, besides `kind` and text
    const char* noun = "";     ///< completes "It takes ..."
    std::uint32_t type_id = 0; ///< of an enum or a user's type
    std::string_view names{};  ///< of an enum's values

    /// False, with `out` untouched, if the text is no value of the type.
    virtual constexpr bool parse(const field_info& field, std::string_view input, cell& out) const noexcept = 0;
    [[nodiscard]] virtual constexpr text show(const field_info& field, const cell& value) const noexcept = 0;
    /// Completes "It must be ...".
    [[nodiscard]] virtual constexpr text describe(const field_info& field) const noexcept = 0;

    [[nodiscard]] virtual constexpr bool allows(const field_info& /*field*/, const cell& /*value*/) const noexcept {
        return true;
    }
    /// The text that `parse` reads as a number given in code.
    [[nodiscard]] virtual constexpr text spell(const amount& value) const noexcept {
        return concat({to_text(value.number), value.unit});
    }
    virtual constexpr bool parse_default(const field_info& field, std::string_view input, cell& out) const noexcept {
        return parse(field, input, out);
    }

protected:
    constexpr codec(given own_kind, unsigned other_kinds, const char* own_noun) noexcept
        : kind(own_kind), also_takes(other_kinds), noun(own_noun) {}
    constexpr ~codec() = default;
};

/// What the passes need to know of a field's C++ type.
struct value_type {
    preflight::shape shape = preflight::shape::text;
    bool can_be_unset = false;
    bool is_signed = true;
    std::uint8_t bits = 0;
    preflight::shape item = preflight::shape::text; ///< of a list
    bool is_path = false;
    bool is_real = false;   ///< the number holds the bits of a double
    bool has_codec = false; ///< with sanitizers, GCC cannot compare `codec` with null while compiling
    const preflight::codec* codec = nullptr;

    [[nodiscard]] PREFLIGHT_INLINE constexpr bool is_number() const noexcept {
        return shape <= preflight::shape::integer;
    }
    [[nodiscard]] constexpr bool is_plain_text() const noexcept { return !is_number() && !has_codec; }
    [[nodiscard]] constexpr integer highest() const noexcept {
        return bits == 0 ? 0 : UINT64_MAX >> (64U - bits + (is_signed ? 1U : 0U));
    }
    [[nodiscard]] constexpr integer lowest() const noexcept { return is_signed ? -highest().bits() - 1 : 0; }
    /// A stored number in a form that compares rightly. The bits of a double are a sign and a magnitude.
    [[nodiscard]] PREFLIGHT_INLINE constexpr integer number(std::int64_t stored) const noexcept {
        if (is_real && stored < 0) return INT64_MIN - stored;
        return is_signed ? integer(stored) : integer(static_cast<std::uint64_t>(stored));
    }
    [[nodiscard]] constexpr value_type with(const preflight::codec& behaviour) const noexcept {
        value_type result = *this;
        result.has_codec = true;
        result.codec = &behaviour;
        return result;
    }
    [[nodiscard]] constexpr value_type or_unset() const noexcept {
        value_type result = *this;
        result.can_be_unset = true;
        return result;
    }
};

/// Describes a field type and reads it from a cell. A container or an optional also names its `scalar`.
template <class T>
struct value_traits {};

/// Specialize this to make a type of your own a field type. It has `expected`, `parse` and `print`; that of an enum
/// may have `names` instead.
template <class T>
struct text_form {};

/// The type of a field that holds a path. It is read as text; in a file, it is relative to that file.
struct path {};

namespace detail {

template <class T>
concept has_text_form = requires(const T& value) { text_form<T>::print(value); };

template <class T>
struct scalar_in {
    using type = T;
};
template <class T>
    requires requires { typename value_traits<T>::scalar; }
struct scalar_in<T> : scalar_in<typename value_traits<T>::scalar> {};
template <class T>
using scalar_of = typename scalar_in<T>::type;

template <class T>
using read_type = std::remove_cvref_t<decltype(value_traits<T>::read(std::declval<const cell&>()))>;

/// Tells types apart, once a setter has erased them.
template <class T>
constexpr std::uint32_t type_id() noexcept {
#if defined(_MSC_VER) && !defined(__clang__)
    return hash(__FUNCSIG__) | 1U;
#else
    return hash(__PRETTY_FUNCTION__) | 1U;
#endif
}

} // namespace detail

template <>
struct value_traits<bool> {
    static constexpr value_type type{shape::boolean, false, true, 32};
    static constexpr bool read(const cell& stored) noexcept { return stored.number != 0; }
};

template <std::integral T>
struct value_traits<T> {
    static constexpr value_type type{shape::integer, false, std::is_signed_v<T>, sizeof(T) * 8};
    static constexpr T read(const cell& stored) noexcept { return static_cast<T>(stored.number); }
};

template <>
struct value_traits<text> {
    static constexpr value_type type{shape::text};
    static constexpr const text& read(const cell& stored) noexcept { return stored.string; }
};

template <>
struct value_traits<list<text>> {
    static constexpr value_type type{shape::list};
    static constexpr const list<text>& read(const cell& stored) noexcept { return stored.items; }
};

template <>
struct value_traits<path> : value_traits<text> {
    static constexpr value_type type{.is_path = true};
};

template <>
struct value_traits<list<path>> : value_traits<list<text>> {
    static constexpr value_type type{.shape = shape::list, .is_path = true};
};

template <class T>
struct value_traits<maybe<T>> {
    using scalar = T;
    static constexpr value_type type = value_traits<T>::type.or_unset();
    static constexpr maybe<detail::read_type<T>> read(const cell& stored) noexcept {
        if (stored.is_unset) return {};
        return maybe<detail::read_type<T>>(value_traits<T>::read(stored));
    }
};

template <class T>
concept field_value = requires { value_traits<T>::type; };

/// What a rule sees in place of a type that cannot live in constant evaluation, such as std::string.
template <class T>
struct constant_form {
    using type = T;
};
template <class T>
struct constant_form<list<T>> {
    using type = list<typename constant_form<T>::type>;
};
template <class T>
struct constant_form<maybe<T>> {
    using type = maybe<typename constant_form<T>::type>;
};

} // namespace preflight
