#pragma once

#include <preflight/cpython/model/rules/questions.hpp>
#include <preflight/read/sources.hpp>

// The two lists that hold options as text: xoptions and warnoptions.
namespace preflight::cpython::ask {

/// Where an entry of xoptions leads.
struct xoption {
    halves parts;
    const binding* bound = nullptr;
    bool is_known = false;  ///< to some version
    bool is_active = false; ///< in this one
    bool is_first = false;
    parsed outcome = parsed::ignored;
    bool agrees = false; ///< with the value that its field has
};

PREFLIGHT_COLD constexpr xoption read_xoption(audit& c, std::size_t index) noexcept {
    c.next_question();
    const list<text>& options = items(c, "xoptions");
    xoption found{cut(options[index], '=')};
    for (const binding& bound : c.values().table().bindings) {
        if (bound.channel != channel::option || found.is_active || !same(option_key(bound), found.parts.before))
            continue;
        found.bound = &bound;
        found.is_known = true;
        found.is_active = bound.how.where.holds(c.facts());
    }
    if (!found.is_active) return found;
    found.is_first = find_option(options.view(), found.parts.before) == index;
    cell value;
    found.outcome =
        preflight::detail::parse_input(c.values().field(found.bound->field), found.bound->how, found.parts, value);
    const cell& current = c.values()[found.bound->field];
    found.agrees = value.is_unset ? current.is_unset : value.same_value(current);
    return found;
}

/// Calls `judge` for each entry of xoptions.
PREFLIGHT_COLD constexpr void each_xoption(audit& c, void (*judge)(audit&, const xoption&, const text&)) noexcept {
    const list<text>& options = items(c, "xoptions");
    for (std::size_t i = 0; i < options.size(); ++i) {
        const xoption option = read_xoption(c, i);
        const origin& from = c.values()[field_id("xoptions").position].from;
        judge(c, option, format("The entry {q} of xoptions{}", {options[i], origin_remark(from)}));
    }
}

PREFLIGHT_COLD constexpr void judge_name(audit& c, const xoption& option, const text& entry) noexcept {
    if (option.is_active) return;
    if (option.is_known) {
        c.error("{} has no effect: it needs {}. Leave it out.",
                {entry, describe_condition(option.bound->how.where, c.facts())});
        return;
    }
    if (starts_with(option.parts.before, "-X")) {
        c.error("{} has no effect. Write it without -X.", {entry});
        return;
    }
    suggestion nearest(option.parts.before);
    for (const binding& bound : c.values().table().bindings)
        if (bound.channel == channel::option) nearest.consider(option_key(bound));
    // A program may read options of its own from sys._xoptions, but hardly one that is a slip away from CPython's.
    c.report(nearest.is_close() && option.parts.before.size() > 7 ? severity::error : severity::warning,
             "{} means nothing to CPython.{}", {entry, nearest.sentence()});
}

PREFLIGHT_COLD constexpr void judge_value(audit& c, const xoption& option, const text& entry) noexcept {
    if (!option.is_active) return;
    const reading& how = option.bound->how;
    if (option.outcome == parsed::invalid)
        c.error("{} has a bad value. It must be {}.", {entry, how.expected});
    else if (how.how == reading::method::constant && is_one_of(option.parts.after, "0 false off no"))
        c.error("{} turns the option on, since CPython ignores the value. Leave it out.", {entry});
}

PREFLIGHT_COLD constexpr void judge_effect(audit& c, const xoption& option, const text& entry) noexcept {
    if (!option.is_first || option.outcome != parsed::value || option.agrees) return;
    const field_id id(option.bound->field);
    const bool is_chosen = chosen(c, id) && is_set(c, id);
    const text field = c.values().show(id.position);
    const std::string_view key = c.values().field(id.position).name;
    if (option.bound->how.phase == early_phase)
        c.error("{} has no effect: CPython reads it only from the command line. Set {} instead.", {entry, key});
    else if (c.values().has(id.position) && !is_open(c.values(), *option.bound))
        c.error("{} has no effect: {} comes first. Set {} instead.", {entry, field, key});
    else if (is_chosen)
        c.error("{} overrides {}. Leave one out.", {entry, field});
}

PREFLIGHT_COLD constexpr void judge_repeat(audit& c, const xoption& option, const text& entry) noexcept {
    if (!option.is_active || option.is_first) return;
    const list<text>& options = items(c, "xoptions");
    const text& first = options[find_option(options.view(), option.parts.before)];
    if (!same(cut(first, '=').after, option.parts.after))
        c.error("{} has no effect: the earlier {q} wins. Leave one out.", {entry, first});
}

/// Why the warnings module would drop a filter; empty if it would not.
PREFLIGHT_COLD constexpr const char* filter_fault(std::string_view filter) noexcept {
    std::string_view parts[5];
    std::size_t count = 0;
    for (pieces part(filter, ':'); part.next(); ++count) {
        if (count == 5) return "it has more than the five parts action:message:category:module:line";
        parts[count] = trim(*part);
    }
    bool is_action = false;
    for (pieces action("default always all ignore module once error", ' '); action.next();)
        is_action = is_action || (starts_with(*action, parts[0]) && (!same(*action, "all") || parts[0].size() == 3));
    if (!is_action) return "its action is none of default, always, ignore, module, once and error";
    const std::string_view category = parts[2];
    const bool is_built_in = ends_with(category, "Warning") &&
                             (category.size() == 7 || is_one_of(first_part(category, category.size() - 7),
                                                                "User Deprecation PendingDeprecation Syntax Runtime "
                                                                "Future Import Unicode Bytes Resource Encoding"));
    if (!category.empty() && !is_built_in && (!contains(category, '.') || contains(category, ',')))
        return "its category is neither a built-in warning nor module.Class";
    text digits;
    for (const char letter : parts[4])
        if (letter != '_') digits += letter;
    integer line;
    if (!parts[4].empty() && (!parse_integer(digits, line) || line.negative))
        return "its line is not a number from 0 up";
    return "";
}

inline constexpr auto option_rules = preflight::schema(
    rule<"xoption-unknown">([](audit& c) { each_xoption(c, judge_name); }),
    rule<"xoption-value">([](audit& c) { each_xoption(c, judge_value); }),
    rule<"xoption-conflict">([](audit& c) { each_xoption(c, judge_effect); }),
    rule<"xoption-repeated">([](audit& c) { each_xoption(c, judge_repeat); }),
    rule<"warning-filter">([](audit& c) PREFLIGHT_COLD {
        for (const text& filter : items(c, "warnoptions")) {
            const char* fault = filter_fault(filter);
            if (*fault == '\0') continue;
            c.error("The entry {q} of warnoptions{} is dropped: {}. Write one filter to an entry, without -W.",
                    {filter, origin_remark(c[field_id("warnoptions").position].from), fault});
        }
    }));

} // namespace preflight::cpython::ask
