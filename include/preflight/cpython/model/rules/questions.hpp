#pragma once

#include <preflight/config/rule.hpp>
#include <preflight/cpython/model/field_id.hpp>

// What CPython's rules and guards ask of a config.
namespace preflight::cpython::ask {

PREFLIGHT_COLD constexpr std::int64_t number(audit& c, field_id id) noexcept { return c[id.position].number; }
/// Unset is neither on nor off.
PREFLIGHT_COLD constexpr bool on(audit& c, field_id id) noexcept { return c[id.position].number > 0; }
PREFLIGHT_COLD constexpr bool off(audit& c, field_id id) noexcept { return c[id.position].number == 0; }
PREFLIGHT_COLD constexpr bool chosen(audit& c, field_id id) noexcept { return c[id.position].from.is_chosen(); }
PREFLIGHT_COLD constexpr bool chosen_on(audit& c, field_id id) noexcept { return chosen(c, id) && on(c, id); }
PREFLIGHT_COLD constexpr bool chosen_off(audit& c, field_id id) noexcept { return chosen(c, id) && off(c, id); }
/// Whether text is set, even to nothing.
PREFLIGHT_COLD constexpr bool is_set(audit& c, field_id id) noexcept { return !c[id.position].is_unset; }
/// Whether text or a list has something in it.
PREFLIGHT_COLD constexpr bool filled(audit& c, field_id id) noexcept {
    const cell& value = c[id.position];
    return !value.string.empty() || !value.items.empty();
}
constexpr const text& string(audit& c, field_id id) noexcept { return c[id.position].string; }
constexpr const list<text>& items(audit& c, field_id id) noexcept { return c[id.position].items; }
PREFLIGHT_INLINE constexpr bool is(const audit& c, condition variants) noexcept { return variants.holds(c.facts()); }

/// Starts a new question about one field, and gives its name, value and origin for the message.
PREFLIGHT_COLD constexpr text about(audit& c, field_id id) noexcept {
    c.next_question();
    static_cast<void>(c[id.position]);
    return c.evidence();
}

} // namespace preflight::cpython::ask
