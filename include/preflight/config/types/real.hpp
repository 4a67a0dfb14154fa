#pragma once

#include <preflight/config/types/range.hpp>
#include <preflight/core/real.hpp>

namespace preflight {
namespace detail {

constexpr double real_in(std::int64_t stored) noexcept { return __builtin_bit_cast(double, stored); }
constexpr std::int64_t stored_real(double value) noexcept { return __builtin_bit_cast(std::int64_t, value); }

class real_codec final : public codec {
public:
    /// The unit of an amount that holds the bits of a double.
    static constexpr std::string_view bits_unit = "bits";

    constexpr explicit real_codec(bool is_float) noexcept
        : codec(given::real, bit(given::integer), "a number"), is_float_(is_float) {}

    constexpr bool parse(const field_info& /*field*/, std::string_view input, cell& out) const noexcept override {
        float narrow = 0;
        double wide = 0;
        if (is_float_ ? !parse_real(trim(input), narrow) : !parse_real(trim(input), wide)) return false;
        out.number = stored_real(is_float_ ? static_cast<double>(narrow) : wide);
        return true;
    }
    [[nodiscard]] constexpr text show(const field_info& /*field*/, const cell& value) const noexcept override {
        if (is_float_) return print_real(static_cast<float>(real_in(value.number)));
        return print_real(real_in(value.number));
    }
    [[nodiscard]] constexpr text describe(const field_info& field) const noexcept override {
        if (field.has_range) return concat({"a number", range_phrase(*this, field)});
        return "a finite number such as 2.5 or 1e-3";
    }
    [[nodiscard]] constexpr text spell(const amount& value) const noexcept override {
        if (same(value.unit, bits_unit)) return print_real(real_in(value.number.bits()));
        return to_text(value.number);
    }

private:
    bool is_float_;
};

} // namespace detail

template <real_number T>
struct value_traits<T> {
    static constexpr detail::real_codec behaviour{std::same_as<T, float>};
    static constexpr value_type type = value_type{.shape = shape::integer, .bits = 64, .is_real = true}.with(behaviour);

    static constexpr T read(const cell& value) noexcept { return static_cast<T>(detail::real_in(value.number)); }
    template <class Number>
    static constexpr std::int64_t stored(Number value) noexcept {
        return detail::stored_real(static_cast<double>(static_cast<T>(value)));
    }
    static constexpr amount to_amount(T value) noexcept { return {stored(value), detail::real_codec::bits_unit}; }
};

} // namespace preflight
