#pragma once

#include <preflight/core/integer.hpp>
#include <preflight/schema/maybe.hpp>
#include <preflight/schema/origin.hpp>

namespace preflight {

/// One field of a config. Every type is stored this way, so passes are plain functions, compiled once.
struct cell {
    std::int64_t number = 0; ///< holds the field's sentinel while it is unset
    text string{};
    list<text> items{};
    origin from{};
    bool is_unset = false;
    bool is_replaced = false; ///< a list that no longer builds on what came before it
    bool is_unknown = false;  ///< in a compile-time check: given at run time

    [[nodiscard]] constexpr bool same_value(const cell& other) const noexcept {
        return is_unset == other.is_unset && number == other.number && string == other.string && items == other.items;
    }
};

enum class shape : std::uint8_t { boolean, integer, text, list };

/// What the passes need to know of a field's C++ type.
struct value_type {
    preflight::shape shape = preflight::shape::text;
    bool can_be_unset = false;
    bool is_signed = true;
    std::uint8_t bits = 0;

    [[nodiscard]] constexpr bool is_number() const noexcept { return shape <= preflight::shape::integer; }
    [[nodiscard]] constexpr integer highest() const noexcept {
        return bits == 0 ? 0 : UINT64_MAX >> (64U - bits + (is_signed ? 1U : 0U));
    }
    [[nodiscard]] constexpr integer lowest() const noexcept { return is_signed ? -highest().bits() - 1 : 0; }
    [[nodiscard]] constexpr integer number(std::int64_t stored) const noexcept {
        return is_signed ? integer(stored) : integer(static_cast<std::uint64_t>(stored));
    }
};

/// Describes a field type and reads it from a cell.
template <class T>
struct value_traits;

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

template <class T>
struct value_traits<maybe<T>> {
    static constexpr value_type type{value_traits<T>::type.shape, true, value_traits<T>::type.is_signed,
                                     value_traits<T>::type.bits};
    static constexpr maybe<T> read(const cell& stored) noexcept {
        if (stored.is_unset) return {};
        return maybe<T>(value_traits<T>::read(stored));
    }
};

template <class T>
concept field_value = requires { value_traits<T>::type; };

} // namespace preflight
