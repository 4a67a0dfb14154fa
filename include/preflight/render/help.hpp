#pragma once

#include <preflight/config/store.hpp>
#include <preflight/read/sources.hpp>

namespace preflight {

/// The answer to --help: every flag with its purpose, its value in `values` and its variables.
PREFLIGHT_COLD constexpr text help(const store& values, std::string_view program) noexcept {
    text page = format("Usage: {} [options]\n\nOptions:\n", {printable(program)});
    for (std::size_t index = 0; index < values.size(); ++index) {
        text flags;
        text remarks = format("default: {}", {show_value(values.field(index), values[index])});
        bool needs_value = false;
        for (const binding& bound : values.table().bindings) {
            if (bound.field != index || !bound.how.where.holds(values.facts())) continue;
            if (bound.channel == channel::variable) remarks += format("; variable: {}", {bound.name});
            if (bound.channel != channel::flag) continue;
            add_to_phrase(flags, bound.name);
            needs_value = takes_value(values, bound);
        }
        if (flags.empty()) continue;
        page +=
            format("  {}{}\n      {} ({})\n", {flags, needs_value ? " VALUE" : "", values.field(index).doc, remarks});
    }
    return page += "  --help\n      Show this help\n";
}

} // namespace preflight
