#pragma once

#include <preflight/core/strings.hpp>

namespace preflight {

/// The facts that tell the variants of one schema apart, such as versions and platforms: one bit each.
struct variant {
    std::uint32_t traits = 0;

    friend constexpr bool operator==(variant, variant) noexcept = default;
};

/// The variants in which a field, a source or an assignment counts. The default is all of them.
struct condition {
    std::uint32_t required = 0;
    std::uint32_t excluded = 0;

    [[nodiscard]] PREFLIGHT_INLINE constexpr bool holds(variant facts) const noexcept {
        return ((required & ~facts.traits) | (excluded & facts.traits)) == 0;
    }
    friend constexpr condition operator&&(condition left, condition right) noexcept {
        return {left.required | right.required, left.excluded | right.excluded};
    }
};

/// Specialize with `static constexpr variant value` to give a family of variants a default. It is only declared here,
/// so that a program which names no variant and includes no default does not build.
template <class Family>
struct default_variant;

template <>
struct default_variant<void> {
    static constexpr variant value{};
};

} // namespace preflight
