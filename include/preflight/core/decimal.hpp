#pragma once

#include <preflight/core/integer.hpp>

namespace preflight::detail {

/// A decimal number of any length that can be doubled and halved exactly. The standard library cannot convert
/// between text and floating point in constant evaluation; this can.
class decimal {
public:
    /// `digits`, which has no leading zero, times ten to the `exponent`.
    constexpr decimal(std::string_view digits, std::int64_t exponent) noexcept : exponent_(exponent) {
        for (std::size_t i = digits.size(); i-- > 0;)
            digits_.emplace_back() = static_cast<std::uint8_t>(digits[i] - '0');
    }

    /// Multiplies by two to the `power`.
    constexpr void shift(std::int64_t power) noexcept {
        for (std::int64_t left = power < 0 ? -power : power; left > 0;) {
            std::uint64_t factor = 1;
            for (int step = 0; step < 25 && left > 0; ++step, --left) factor *= power < 0 ? 5U : 2U;
            multiply(factor);
        }
        if (power < 0) exponent_ += power;
    }

    /// The number of digits before the point; for a number below one, minus the zeros after it.
    [[nodiscard]] constexpr std::int64_t magnitude() const noexcept { return size() + exponent_; }

    /// The number over ten to the `power`, rounded down. It must fit.
    [[nodiscard]] constexpr std::uint64_t floor(std::int64_t power = 0) const noexcept {
        std::uint64_t value = 0;
        for (std::int64_t place = magnitude(); place-- > power;) value = value * 10 + digit(place);
        return value;
    }
    /// The same, rounded to the nearest and from halfway to even.
    [[nodiscard]] constexpr std::uint64_t round(std::int64_t power = 0) const noexcept {
        const std::uint64_t value = floor(power);
        if (digit(power - 1) != 5) return value + (digit(power - 1) > 5 ? 1 : 0);
        for (std::int64_t place = exponent_; place < power - 1; ++place)
            if (digit(place) != 0) return value + 1;
        return value + value % 2;
    }

private:
    [[nodiscard]] constexpr std::int64_t size() const noexcept { return static_cast<std::int64_t>(digits_.size()); }
    [[nodiscard]] constexpr unsigned digit(std::int64_t place) const noexcept {
        return place < exponent_ || place >= magnitude() ? 0U : digits_[static_cast<std::size_t>(place - exponent_)];
    }
    constexpr void multiply(std::uint64_t factor) noexcept {
        std::uint64_t carry = 0;
        for (std::uint8_t& each : digits_) {
            carry += each * factor;
            each = static_cast<std::uint8_t>(carry % 10);
            carry /= 10;
        }
        for (; carry != 0; carry /= 10) digits_.emplace_back() = static_cast<std::uint8_t>(carry % 10);
    }

    list<std::uint8_t> digits_; // the lowest first
    std::int64_t exponent_;
};

} // namespace preflight::detail
