#pragma once

#include <preflight/config/types/range.hpp>
#include <preflight/core/quantity.hpp>

namespace preflight {

/// A size, written as "512", "4MiB" or "1.5 GB". As in GNU's tools, K is 1024 and kB is 1000.
struct bytes {
    using rep = std::uint64_t;
    rep count = 0;

    constexpr bytes() noexcept = default;
    constexpr bytes(std::uint64_t number) noexcept : count(number) {}
    constexpr operator std::uint64_t() const noexcept { return count; }
};

namespace detail {

inline constexpr unit size_units[] = {{"EiB Ei", 1ULL << 60U},   {"EB", 1'000'000'000'000'000'000},
                                      {"PiB Pi P", 1ULL << 50U}, {"PB", 1'000'000'000'000'000},
                                      {"TiB Ti T", 1ULL << 40U}, {"TB", 1'000'000'000'000},
                                      {"GiB Gi G", 1ULL << 30U}, {"GB", 1'000'000'000},
                                      {"MiB Mi M", 1ULL << 20U}, {"MB", 1'000'000},
                                      {"KiB Ki K", 1ULL << 10U}, {"kB", 1'000},
                                      {"B byte bytes ", 1}}; // the last name is the empty one

class size_codec final : public codec {
public:
    constexpr size_codec() noexcept : codec(given::size, bit(given::integer), "a size") {}

    constexpr bool parse(const field_info& /*field*/, std::string_view input, cell& out) const noexcept override {
        input = trim(input);
        quantity written;
        if (!written.take(input) || !input.empty()) return false;
        const std::uint64_t scale = unit_size(written.unit_name);
        std::uint64_t count = 0;
        bool is_exact = false;
        // 1.1GiB is rounded down to a byte, but "1.000" may mean a thousand.
        if (scale == 0 || (scale == 1 && !written.fraction.empty()) || !written.times(scale, count, is_exact))
            return false;
        out.number = static_cast<std::int64_t>(count);
        return true;
    }
    [[nodiscard]] constexpr text show(const field_info& /*field*/, const cell& value) const noexcept override {
        const auto count = static_cast<std::uint64_t>(value.number);
        const unit& largest = first_unit_of(size_units, count == 0 ? 1 : count);
        return concat({to_text(count / largest.size), largest.symbol()});
    }
    [[nodiscard]] constexpr text describe(const field_info& field) const noexcept override {
        return format("a size{}, in B, kB, KiB, MB, MiB, GB, GiB or a larger unit", {range_phrase(*this, field)});
    }

private:
    static constexpr std::uint64_t unit_size(std::string_view written) noexcept {
        for (const unit& each : size_units) {
            for (pieces word(each.names, ' '); word.next();)
                if (same_ignoring_case(*word, written)) return each.size;
        }
        return 0;
    }
};

} // namespace detail

template <std::same_as<bytes> T>
struct value_traits<T> {
    static constexpr detail::size_codec behaviour{};
    static constexpr value_type type = value_type{shape::integer, false, false, 64}.with(behaviour);

    static constexpr T read(const cell& value) noexcept { return static_cast<std::uint64_t>(value.number); }
    template <class Count>
    static constexpr std::int64_t stored(Count count) noexcept {
        if constexpr (std::same_as<Count, bytes>) {
            return static_cast<std::int64_t>(count.count);
        } else {
            if (integer(count).negative) mistake::the_value_does_not_fit_the_type_of_this_field();
            return integer(count).bits();
        }
    }
    static constexpr amount to_amount(T value) noexcept { return {value.count}; }
};

} // namespace preflight
