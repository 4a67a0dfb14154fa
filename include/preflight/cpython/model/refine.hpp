#pragma once

#include <preflight/config/settings.hpp>

// Presets as tables. Every host compiles all of them, and `with` would take several templates for each value.
namespace preflight::cpython::detail {

struct preset_value {
    std::string_view field;
    assignment step;

    constexpr preset_value(const char* key, int number, condition where = {}) noexcept
        : field(view_of(key)), step{.what = assignment::action::number, .where = where, .number = number} {}
    constexpr preset_value(const char* key, unset_t /*none*/) noexcept
        : field(view_of(key)), step{.what = assignment::action::make_unset} {}
};

void a_preset_names_a_field_that_the_schema_lacks();

/// `baseline<name>(base.with(values...))`. An empty name leaves the values to the next preset.
template <const auto& Schema, std::size_t Count, std::size_t Added>
constexpr settings<Schema, Count + Added> refined(const settings<Schema, Count>& base, std::string_view name,
                                                  const preset_value (&values)[Added]) noexcept {
    settings<Schema, Count + Added> next;
    assignment* out = next.steps.items;
    for (const assignment& step : base.steps) *out++ = step;
    for (const preset_value& value : values) {
        const std::size_t position = Schema.find(value.field);
        if (position == not_found) a_preset_names_a_field_that_the_schema_lacks();
        *out = value.step;
        out++->field = static_cast<std::uint32_t>(position);
    }
    if (!name.empty()) preflight::detail::name_steps(next.steps.items, Count + Added, source::baseline, name);
    return next;
}

} // namespace preflight::cpython::detail
