#pragma once

#include <preflight/config/config.hpp>

namespace preflight {

/// One field whose value differs between two configs.
struct change {
    std::string_view name{};
    std::size_t position = 0;
    cell before{};
    cell after{};
};

/// The changes that lead from one config to another, in the schema's order.
template <const auto& Schema>
struct changes : list<change> {
    /// One line for each change: "port: 80 -> 443".
    [[nodiscard]] constexpr text describe() const noexcept {
        text lines;
        for (const change& each : *this) {
            const field_info& field = table_of<Schema>.fields[each.position];
            lines +=
                format("{}: {} -> {}\n", {each.name, show_value(field, each.before), show_value(field, each.after)});
        }
        return lines;
    }
};

template <const auto& Schema>
[[nodiscard]] constexpr changes<Schema> diff(const config<Schema>& from, const config<Schema>& to) noexcept {
    changes<Schema> found;
    for (std::size_t i = 0; i < from.values().size(); ++i) {
        if (from.values()[i].same_value(to.values()[i])) continue;
        change& added = found.emplace_back();
        added.name = from.values().field(i).name;
        added.position = i;
        added.before = from.values()[i];
        added.after = to.values()[i];
    }
    return found;
}

/// Applies a diff: `merge(a, diff(a, b)) == b`.
template <const auto& Schema>
[[nodiscard]] constexpr config<Schema> merge(config<Schema> base, const changes<Schema>& patch) noexcept {
    for (const change& each : patch) {
        base.values()[each.position] = each.after;
        base.values()[each.position].is_replaced = true;
    }
    return base;
}

} // namespace preflight
