#pragma once

#include <preflight/config/types/range.hpp>
#include <preflight/core/quantity.hpp>

namespace preflight {
namespace detail {

inline constexpr std::uint64_t one_second = 1'000'000'000;

/// In nanoseconds. Case matters, so that "1M" is not taken for a minute where a month was meant.
inline constexpr unit time_units[] = {{"d day days", 86400 * one_second},
                                      {"h hr hour hours", 3600 * one_second},
                                      {"m min mins minute minutes", 60 * one_second},
                                      {"s sec secs second seconds", one_second},
                                      {"ms msec", 1'000'000},
                                      {"us \xC2\xB5s \xCE\xBCs usec", 1'000},
                                      {"ns nsec", 1}};

class duration_codec final : public codec {
public:
    /// `tick` is the stored unit, in nanoseconds.
    constexpr explicit duration_codec(std::uint64_t tick) noexcept
        : codec(given::duration, 0, "a duration such as 30s"), tick_(tick) {}

    constexpr bool parse(const field_info& field, std::string_view input, cell& out) const noexcept override {
        input = trim(input);
        const bool negative = starts_with(input, "-");
        if (negative) input.remove_prefix(1);
        if (input.empty()) return false;
        integer total;
        if (same(input, "0")) input = {};
        while (!input.empty()) {
            quantity written;
            std::uint64_t ticks = 0;
            if (!written.take(input) || !count_ticks(written, ticks) || ticks > UINT64_MAX - total.magnitude)
                return false;
            total.magnitude += ticks;
        }
        // `show` has to count it in a unit, which may be finer than the tick.
        if (total.magnitude > UINT64_MAX / (tick_ / first_unit_of(time_units, tick_).size)) return false;
        total.negative = negative && total.magnitude != 0;
        if (!field.holds(total)) return false;
        out.number = total.bits();
        return true;
    }
    [[nodiscard]] constexpr text show(const field_info& field, const cell& value) const noexcept override {
        const integer ticks = field.type.number(value.number);
        if (ticks.magnitude == 0) return "0s";
        for (const unit& each : time_units) {
            const std::uint64_t shared = common_divisor(each.size, tick_);
            const std::uint64_t step = each.size / shared;
            if (ticks.magnitude % step == 0)
                return concat(
                    {ticks.negative ? "-" : "", to_text(ticks.magnitude / step * (tick_ / shared)), each.symbol()});
        }
        return {};
    }
    [[nodiscard]] constexpr text describe(const field_info& field) const noexcept override {
        cell one_tick;
        one_tick.number = 1;
        return format("a duration{} in steps of {}, with a unit (ms, s, m, h or d)",
                      {range_phrase(*this, field), show(field, one_tick)});
    }

private:
    constexpr bool count_ticks(const quantity& written, std::uint64_t& ticks) const noexcept {
        for (const unit& each : time_units) {
            if (!is_one_of(written.unit_name, each.names)) continue;
            const std::uint64_t shared = common_divisor(each.size, tick_);
            bool is_exact = false;
            if (!written.times(each.size / shared, ticks, is_exact) || !is_exact || ticks % (tick_ / shared) != 0)
                return false;
            ticks /= tick_ / shared;
            return true;
        }
        return false;
    }

    std::uint64_t tick_;
};

/// A std::chrono::duration whose tick is a whole number of nanoseconds.
template <class T>
concept duration_like = requires(const T& value) {
    { value.count() } -> std::same_as<typename T::rep>;
    requires one_second % T::period::den == 0;
};

} // namespace detail

/// One with a floating-point count is stored in nanoseconds.
template <detail::duration_like T>
struct value_traits<T> {
private:
    using rep = typename T::rep;
    static constexpr bool is_whole = std::integral<rep>;
    static constexpr std::uint64_t period = detail::one_second / T::period::den * T::period::num;

public:
    static constexpr detail::duration_codec behaviour{is_whole ? period : 1};
    static constexpr value_type type =
        value_traits<std::conditional_t<is_whole, rep, std::int64_t>>::type.with(behaviour);

    static constexpr T read(const cell& value) noexcept {
        if constexpr (is_whole)
            return T(static_cast<rep>(value.number));
        else
            return T(static_cast<rep>(static_cast<long double>(value.number) / period));
    }
    static constexpr std::int64_t stored(T value) noexcept {
        if constexpr (is_whole)
            return static_cast<std::int64_t>(value.count());
        else
            return to_amount(value).number.bits();
    }
    /// A value that cannot be counted gets a unit that no field reads.
    static constexpr amount to_amount(T value) noexcept {
        constexpr amount too_long{0, " (out of range)"};
        if constexpr (is_whole) {
            constexpr detail::unit counted = detail::first_unit_of(detail::time_units, period);
            integer count = value.count();
            if (count.magnitude > UINT64_MAX / (period / counted.size)) return too_long;
            count.magnitude *= period / counted.size;
            return {count, counted.symbol()};
        } else {
            const long double count = static_cast<long double>(value.count()) * period;
            if (count > -9e18L && count < 9e18L)
                return {static_cast<std::int64_t>(count + (count < 0 ? -0.5L : 0.5L)), "ns"};
            return too_long;
        }
    }
};

} // namespace preflight
