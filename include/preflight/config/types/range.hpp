#pragma once

#include <preflight/config/domain.hpp>

namespace preflight::detail {

/// " from 1s to 1h", or nothing for a field without a range.
constexpr text range_phrase(const codec& behaviour, const field_info& field) noexcept {
    if (!field.has_range) return {};
    cell low;
    cell high;
    low.number = field.lowest;
    high.number = field.highest;
    return format(" from {} to {}", {behaviour.show(field, low), behaviour.show(field, high)});
}

} // namespace preflight::detail
