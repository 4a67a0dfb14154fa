#pragma once

#include <preflight/config/config.hpp>

namespace preflight {

/// Lays `upper` over `lower`. A field that `upper` never touched keeps its value; any other takes the new one, even if
/// that is the default or pf::unset. A list that `upper` only appended to grows.
constexpr void merge_into(store& lower, const store& upper, const assignments& nested_presets = {}) noexcept {
    const store untouched(upper.table(), upper.facts(), nested_presets);
    for (std::size_t i = 0; i < upper.size(); ++i) {
        const cell& later = upper[i];
        if (later.from.kind == source::default_value) continue;
        if (later.from == untouched[i].from && later.same_value(untouched[i])) continue;
        if (upper.field(i).type.shape == shape::list && !later.is_replaced) {
            lower[i].items.append(later.items, untouched[i].items.size());
            lower[i].is_unset = false;
            lower[i].from = later.from;
        } else {
            lower[i] = later;
        }
    }
    lower.rejected().append(upper.rejected());
    for (const text& rule : upper.waivers()) lower.waive(rule);
}

/// Associative, with the config of defaults as its identity.
template <const auto& Schema>
[[nodiscard]] constexpr config<Schema> merge(config<Schema> lower, const config<Schema>& upper) noexcept {
    merge_into(lower.values(), upper.values(), defaults<Schema>.view());
    return lower;
}

} // namespace preflight
