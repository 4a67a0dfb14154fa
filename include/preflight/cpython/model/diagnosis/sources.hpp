#pragma once

#include <preflight/cpython/model/read/bindings.hpp>

// What the environment, the command line and the locale did to the settings.
namespace preflight::cpython::detail {

/// Whether the outside world gave a source. The variables of an isolated interpreter are meant to be ignored.
constexpr bool is_given(resolving& r, const binding& bound) noexcept {
    if (bound.channel == channel::variable) return r.on("use_environment") && !r.variable(bound.name).empty();
    const list<text>& options = r["xoptions"].items;
    if (bound.channel != channel::option || options.size() == r.options_from_code) return false;
    return find_option({options.begin() + r.options_from_code, options.size() - r.options_from_code},
                       option_key(bound)) != not_found;
}

PREFLIGHT_COLD constexpr void check_sources(resolving& r, const store& given) noexcept {
    for (const binding& bound : bindings) {
        if (!bound.how.where.holds(given.facts())) continue;
        const cell& before = given[bound.field];
        const cell& after = r.values()[bound.field];
        if (before.from.kind == source::baseline && !is_open(given, bound) && is_given(r, bound)) {
            r.report(severity::warning, "source-ignored", "{} is ignored: {} comes first. Set the field to pf::unset.",
                     {bound.name, given.show(bound.field)});
        }
        const bool replaces = bound.how.policy == combine::replace && same(after.from.detail, bound.name);
        if (replaces && before.from.kind >= source::implied && !before.is_unset && after.from.kind > source::file &&
            !before.same_value(after)) {
            r.report(severity::warning, "source-wins", "{} is overridden: {}.",
                     {given.show(bound.field), r.values().show(bound.field)});
        }
    }

    const bool has_two_programs = !r["run_command"].is_unset && !r["run_module"].is_unset;
    if (has_two_programs && r["run_command"].from.kind != r["run_module"].from.kind) {
        r.report(r.target.debug ? severity::error : severity::warning, "two-programs",
                 "{} runs in place of {}. Leave one out.", {r.shown("run_command"), r.shown("run_module")});
    }
}

/// The rules on encodings again, now that the locale and the variables have had their say.
PREFLIGHT_COLD constexpr void check_encodings(resolving& r, const list<problem>& known) noexcept {
    list<problem> found;
    apply_rules(r.values(), rules_of<ask::encoding_rules>, found);
    for (problem& each : found)
        if (each.severity == severity::error || !has_problem(known, each.rule))
            r.trace().problems.emplace_back() = std::move(each);
}

} // namespace preflight::cpython::detail
