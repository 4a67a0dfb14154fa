#pragma once

#include <preflight/core/decimal.hpp>
#include <preflight/core/format.hpp>

#include <charconv>
#include <limits>

// Floating-point numbers to and from text: correctly rounded, the same in every locale and while compiling.
namespace preflight {

template <class T>
concept real_number = std::same_as<T, float> || std::same_as<T, double>;

namespace detail {

/// A number as it was written: `digits`, with no leading zero, times ten to the `exponent`.
struct written_real {
    text digits;
    std::int64_t exponent = 0;

    constexpr bool parse(std::string_view input) noexcept {
        constexpr std::size_t most_digits = 800; // later ones can only break a tie
        bool has_point = false;
        bool has_digit = false;
        bool has_more = false;
        for (; !input.empty() && to_lower(input[0]) != 'e'; input.remove_prefix(1)) {
            if (input[0] == '.' && !exchanged(has_point, true)) continue;
            if (!is_digit(input[0])) return false;
            has_digit = true;
            if (has_point) --exponent;
            if (digits.size() == most_digits) {
                ++exponent;
                has_more = has_more || input[0] != '0';
            } else if (input[0] != '0' || !digits.empty()) {
                digits += input[0];
            }
        }
        integer power;
        if (!input.empty() && (!parse_integer(rest_from(input, 1), power) || power.magnitude > INT32_MAX)) return false;
        exponent += power.bits() - (has_more ? 1 : 0);
        if (has_more) digits += '1';
        return has_digit;
    }
};

template <real_number T>
using bits_of = std::conditional_t<std::same_as<T, float>, std::uint32_t, std::uint64_t>;
template <real_number T>
inline constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
/// The power of two of the smallest number.
template <real_number T>
inline constexpr int least_power = std::numeric_limits<T>::min_exponent - std::numeric_limits<T>::digits;

/// False if the number is too large.
template <real_number T>
constexpr bool nearest_real(decimal value, T& result) noexcept {
    result = 0;
    if (value.magnitude() < -330) return true;
    if (value.magnitude() > 310) return false;
    // An estimate that is too high by a few bits at most.
    std::int64_t power = value.magnitude() * 3322 / 1000 + 1 - fraction_bits<T>;
    if (power < least_power<T>) power = least_power<T>;
    value.shift(-power);
    for (; power > least_power<T> && value.floor() >> unsigned{fraction_bits<T>} == 0; --power) value.shift(1);
    // The leading bit of the rounded number carries into the exponent.
    const auto biased = static_cast<std::uint64_t>(power - least_power<T>);
    const std::uint64_t bits = (biased << unsigned{fraction_bits<T>}) + value.round();
    if (bits > __builtin_bit_cast(bits_of<T>, (std::numeric_limits<T>::max)())) return false;
    result = __builtin_bit_cast(T, static_cast<bits_of<T>>(bits));
    return true;
}

/// The fewest digits that read back as `value`, which is finite and above zero.
template <real_number T>
constexpr written_real shortest_digits(T value) noexcept {
    constexpr std::uint64_t lead = std::uint64_t{1} << unsigned{fraction_bits<T>};
    const std::uint64_t bits = __builtin_bit_cast(bits_of<T>, value);
    const auto biased = static_cast<std::int64_t>(bits / lead);
    decimal exact(to_text(biased == 0 ? bits : lead + bits % lead), 0);
    exact.shift((biased == 0 ? 0 : biased - 1) + least_power<T>);
    for (std::int64_t power = exact.magnitude();; --power) {
        const std::uint64_t digits = exact.round(power);
        if (T back{}; digits != 0 && nearest_real(decimal(to_text(digits), power), back) && back == value)
            return {to_text(digits), power};
    }
}

constexpr text lay_out(const written_real& number, bool is_plain) noexcept {
    const std::string_view digits = number.digits;
    const std::int64_t magnitude = static_cast<std::int64_t>(digits.size()) + number.exponent;
    if (!is_plain) {
        const integer power = magnitude - 1;
        return concat({first_part(digits, 1), digits.size() > 1 ? "." : "", rest_from(digits, 1),
                       power.negative ? "e-" : "e+", power.magnitude < 10 ? "0" : "", to_text(power.magnitude)});
    }
    constexpr std::string_view zeros = "0000000000000000";
    if (number.exponent >= 0) return concat({digits, first_part(zeros, static_cast<std::size_t>(number.exponent))});
    if (magnitude <= 0) return concat({"0.", first_part(zeros, static_cast<std::size_t>(-magnitude)), digits});
    const auto whole = static_cast<std::size_t>(magnitude);
    return concat({first_part(digits, whole), ".", rest_from(digits, whole)});
}

} // namespace detail

/// Reads a finite number such as "-1.5" or "2e-3", and nothing else.
template <real_number T>
constexpr bool parse_real(std::string_view input, T& result) noexcept {
    const bool negative = starts_with(input, "-");
    detail::written_real written;
    if (!written.parse(rest_from(input, negative || starts_with(input, "+") ? 1 : 0))) return false;
    T value = 0;
    if (written.digits.size() <= std::numeric_limits<T>::digits10 && written.exponent <= 0 && written.exponent >= -10) {
        // Both operands are exact, so the one division rounds correctly.
        integer whole;
        parse_integer(written.digits, whole);
        T scale = 1;
        for (std::int64_t i = written.exponent; i < 0; ++i) scale *= 10;
        value = static_cast<T>(whole.magnitude) / scale;
    } else if (!written.digits.empty() && !detail::nearest_real({written.digits, written.exponent}, value)) {
        return false;
    }
    result = negative ? -value : value;
    return true;
}

/// The shortest text that reads back as `value`.
template <real_number T>
constexpr text print_real(T value) noexcept {
    const bool negative = __builtin_bit_cast(detail::bits_of<T>, value) >> (sizeof(T) * 8 - 1) != 0;
    if (value != value) return "nan"; // NOLINT(misc-redundant-expression)
    const double size = negative ? -value : value;
    const bool is_plain = size == 0 || (size >= 1e-5 && size < (std::same_as<T, float> ? 1e7 : 1e15));
    if (!std::is_constant_evaluated()) {
        char letters[40]{};
        const auto style = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
        return std::string_view(letters, std::to_chars(letters, letters + sizeof letters, value, style).ptr);
    }
    text result = negative ? "-" : "";
    if (size == 0 || size > (std::numeric_limits<T>::max)())
        result += size == 0 ? "0" : "inf";
    else
        result += detail::lay_out(detail::shortest_digits(static_cast<T>(size)), is_plain);
    return result;
}

} // namespace preflight
