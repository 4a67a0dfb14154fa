#pragma once

#include <preflight/core/format.hpp>

// Numbers with units, such as "1.5h" and "4MiB", in exact arithmetic.
namespace preflight::detail {

struct unit {
    std::string_view names; ///< separated by spaces; the first one is printed
    std::uint64_t size = 1;

    [[nodiscard]] constexpr std::string_view symbol() const noexcept { return cut(names, ' ').before; }
};

/// One number and the letters after it.
struct quantity {
    std::string_view whole;
    std::string_view fraction;
    std::string_view unit_name;

    /// Takes the first quantity off `input`. False if it does not start with a number.
    constexpr bool take(std::string_view& input) noexcept {
        const auto take_while = [&input](bool (*belongs)(char)) {
            std::size_t count = 0;
            while (count < input.size() && belongs(input[count])) ++count;
            return first_part(exchanged(input, rest_from(input, count)), count);
        };
        whole = take_while(is_digit);
        if (starts_with(input, ".")) {
            input.remove_prefix(1);
            fraction = take_while(is_digit);
        }
        take_while(is_space);
        unit_name = take_while([](char letter) { return is_letter(letter) || !is_ascii(letter); });
        take_while(is_space);
        return !whole.empty() || !fraction.empty();
    }

    /// The number times `scale`, rounded down. False if that overflows.
    constexpr bool times(std::uint64_t scale, std::uint64_t& product, bool& is_exact) const noexcept {
        std::uint64_t part = 0;
        is_exact = true;
        for (std::size_t i = fraction.size(); i-- > 0; part /= 10) {
            part += static_cast<std::uint64_t>(fraction[i] - '0') * scale;
            is_exact = is_exact && part % 10 == 0;
        }
        integer count;
        if (!whole.empty() && !parse_integer(whole, count)) return false;
        product = count.magnitude * scale + part;
        return count.magnitude <= (UINT64_MAX - part) / scale;
    }
};

constexpr std::uint64_t common_divisor(std::uint64_t left, std::uint64_t right) noexcept {
    while (right != 0) left = exchanged(right, left % right);
    return left;
}

/// The first of `units` that divides `size`. The last one is 1.
template <std::size_t Count>
constexpr const unit& first_unit_of(const unit (&units)[Count], std::uint64_t size) noexcept {
    std::size_t index = 0;
    while (size % units[index].size != 0) ++index;
    return units[index];
}

} // namespace preflight::detail
