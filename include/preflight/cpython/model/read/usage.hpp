#pragma once

#include <preflight/cpython/model/read/bindings.hpp>

namespace preflight::cpython::detail {

/// The answer to -h and --help-*: the sources of the kind asked for, each with the field that it sets.
PREFLIGHT_COLD constexpr text usage(resolving& r, std::string_view program, std::string_view request) noexcept {
    channel wanted = channel::flag;
    if (ends_with(request, "-env")) wanted = channel::variable;
    if (ends_with(request, "-xoptions")) wanted = channel::option;
    text page =
        format("usage: {} [option]... [-c command | -m module | script | -] [argument]...\n", {printable(program)});
    for (const binding& bound : bindings) {
        const bool is_listed =
            bound.channel == wanted || (ends_with(request, "-all") && bound.channel <= channel::option);
        if (!is_listed || !bound.how.where.holds(r.values().facts())) continue;
        const field_info& field = r.values().field(bound.field);
        const bool turns_off = bound.how.how == reading::method::constant && bound.how.constant == 0;
        page += format("  {}{}\n      {} {}: {}\n",
                       {bound.name, bound.channel == channel::flag && takes_value(field, bound) ? " VALUE" : "",
                        turns_off ? "Turns off" : "Sets", field.name, field.doc});
    }
    return page += "Also -h, -V, --help-env, --help-xoptions and --help-all.\n";
}

/// The answer to -V, or to -VV. Only the machine knows of a build or a pre-release.
PREFLIGHT_COLD constexpr text version_line(resolving& r, bool with_build) noexcept {
    const version& release = r.target.version;
    const text series = format("{}.{}", {to_text(release.major), to_text(release.minor)});
    text number = series;
    if (release.micro >= 0) number += format(".{}", {to_text(release.micro)});
    const answer told = r.machine.ask(question::sys_version, {});
    if (starts_with(told.value, concat({series, "."})))
        number = with_build ? told.value.view() : cut(told.value, ' ').before;
    return format("Python {}\n", {number});
}

} // namespace preflight::cpython::detail
