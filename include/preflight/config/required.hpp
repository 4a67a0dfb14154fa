#pragma once

#include <preflight/config/store.hpp>

// Fields that somebody has to give: those declared so, and those that start outside their own range or choices.
namespace preflight {

/// Whether a field still waits for a value.
constexpr bool is_missing(const store& values, std::size_t index) noexcept {
    const field_info& field = values.field(index);
    const cell& value = values[index];
    if (value.from.kind != source::default_value || value.is_unknown || !values.has(index)) return false;
    return field.is_required || (!field.has_default && field.type.shape != shape::boolean && !in_domain(field, value));
}

namespace detail {

/// True if the field has a flag or is an operand.
PREFLIGHT_COLD constexpr bool report_missing(const store& values, std::size_t index, list<problem>& problems) noexcept {
    text ways;
    bool is_on_command_line = false;
    for (const binding& bound : values.table().bindings) {
        if (bound.field != index || bound.channel == channel::fallback) continue;
        is_on_command_line |= bound.channel != channel::variable;
        const char* kind = bound.channel == channel::variable ? "variable"
                           : bound.channel == channel::flag   ? "flag"
                                                              : "argument";
        add_to_phrase(ways, format("the {} {}", {kind, bound.name}), " or ");
    }
    add_problem(problems, severity::error, "required", "{} has no value, and needs one. {}{}.",
                {values.field(index).name, ways.empty() ? "Set it in a file or in code" : "Give ", ways});
    return is_on_command_line;
}

} // namespace detail
} // namespace preflight
