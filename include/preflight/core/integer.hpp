#pragma once

#include <preflight/core/strings.hpp>

namespace preflight {

/// Any value of any standard integer type, so that a number can be judged before it is narrowed.
struct integer {
    std::uint64_t magnitude = 0;
    bool negative = false;

    constexpr integer() noexcept = default;
    template <std::integral T>
    constexpr integer(T value) noexcept : magnitude(static_cast<std::uint64_t>(value)) {
        if constexpr (std::is_signed_v<T>) {
            negative = value < 0;
            if (negative) magnitude = 0 - magnitude;
        }
    }

    /// The two's complement form, which converts back to the type that the value came from.
    [[nodiscard]] PREFLIGHT_INLINE constexpr std::int64_t bits() const noexcept {
        return static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
    }

    friend constexpr bool operator==(integer left, integer right) noexcept = default;
    friend constexpr bool operator<(integer left, integer right) noexcept {
        if (left.negative != right.negative) return left.negative;
        return left.negative ? left.magnitude > right.magnitude : left.magnitude < right.magnitude;
    }
};

/// Reads an optional sign and decimal digits, and nothing else, whatever the locale.
constexpr bool parse_integer(std::string_view digits, integer& result) noexcept {
    const bool negative = !digits.empty() && digits[0] == '-';
    if (negative || (!digits.empty() && digits[0] == '+')) digits.remove_prefix(1);
    std::uint64_t magnitude = 0;
    for (const char letter : digits) {
        const auto digit = static_cast<std::uint64_t>(letter - '0');
        if (digit > 9) return false;
        if (magnitude >= UINT64_MAX / 10 && (magnitude > UINT64_MAX / 10 || digit > UINT64_MAX % 10)) return false;
        magnitude = magnitude * 10 + digit;
    }
    result.magnitude = magnitude;
    result.negative = negative && magnitude != 0;
    return !digits.empty();
}

PREFLIGHT_OUTLINE constexpr text to_text(integer value) noexcept {
    char digits[21]{};
    std::size_t first = sizeof digits;
    for (std::uint64_t rest = value.magnitude; rest != 0 || first == sizeof digits; rest /= 10)
        digits[--first] = static_cast<char>('0' + rest % 10);
    if (value.negative) digits[--first] = '-';
    return std::string_view(digits + first, sizeof digits - first);
}

} // namespace preflight
