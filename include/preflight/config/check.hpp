#pragma once

#include <preflight/config/config.hpp>
#include <preflight/config/rule.hpp>

namespace preflight {

namespace detail {

PREFLIGHT_COLD constexpr void report_field(const store& values, std::size_t index, list<problem>& problems) noexcept {
    const field_info& field = values.field(index);
    const bool exists = values.has(index);
    const std::string_view rule = exists ? "out-of-range" : "unavailable-field";
    if (values.waives(rule)) return;
    if (exists) {
        add_problem(problems, severity::error, rule, "{} is not allowed. {}",
                    {values.show(index), domain_advice(field, values[index].string)});
    } else {
        add_problem(problems, severity::error, rule, "{} cannot be used: the field needs {}. Leave it out.",
                    {values.show(index), values.table().words(field.where, values.facts())});
    }
}

constexpr void check_field(const store& values, std::size_t index, list<problem>& problems) noexcept {
    const cell& value = values[index];
    if (!value.from.is_chosen() || value.is_unknown) return;
    if (values.has(index) ? !in_domain(values.field(index), value) : !value.is_unset)
        report_field(values, index, problems);
}

} // namespace detail

PREFLIGHT_OUTLINE constexpr void apply_rules(const store& values, rows<rule_info> rules,
                                             list<problem>& found) noexcept {
    audit window(values, found);
    for (const rule_info& rule : rules) {
        window.begin(rule);
        rule.run(window);
    }
}

/// Adds everything that is wrong with the values, errors and warnings alike. `Fallible` is false if every value is
/// known to be in its field's domain.
template <bool Fallible = true>
PREFLIGHT_OUTLINE constexpr void find_problems(const store& values, rows<rule_info> rules,
                                               list<problem>& found) noexcept {
    if (!values.rejected().empty()) found.append(values.rejected());
    if constexpr (Fallible)
        for (std::size_t i = 0, count = values.size(); i < count; ++i) detail::check_field(values, i, found);
    apply_rules(values, rules, found);
}

template <const auto& Schema>
[[nodiscard]] constexpr list<problem> problems(const config<Schema>& values) noexcept {
    list<problem> found;
    find_problems(values.values(), rules_of<Schema>, found);
    return found;
}

/// The rules that a check at compile time leaves open: the only ones that have to run, and be compiled, later.
template <std::size_t Capacity>
struct open_rules {
    fixed_list<rule_info, Capacity> rules{};
    std::size_t count = 0;

    constexpr open_rules(const store& partly_known, rows<rule_info> all) noexcept {
        list<problem> ignored;
        audit window(partly_known, ignored);
        for (const rule_info& rule : all) {
            window.begin(rule);
            rule.run(window);
            if (!window.is_settled()) rules.items[count++] = rule;
        }
    }
    [[nodiscard]] constexpr rows<rule_info> view() const noexcept { return {rules.items, count}; }
};

template <const auto& Schema, std::size_t Count, std::convertible_to<variant>... Variant>
[[nodiscard]] constexpr list<problem> problems(const settings<Schema, Count>& given, const Variant&... facts) noexcept {
    return problems(config<Schema>(given, variant(facts)...));
}

/// Whether there is no error. Unlike `check`, it never fails the build.
template <class... Arguments>
    requires requires(const Arguments&... arguments) { problems(arguments...); }
[[nodiscard]] constexpr bool valid(const Arguments&... arguments) noexcept {
    return !has_errors(problems(arguments...));
}

template <const auto& Settings>
using config_for = config<std::remove_cvref_t<decltype(Settings)>::schema>;

namespace detail {

template <const auto& Settings, const auto&... Variant>
struct findings_in {
    static constexpr text words() noexcept { return error_paragraph(problems(Settings, Variant...)); }
};

} // namespace detail

/// True, or the build fails with every error in words. A schema with variants takes one as a second argument.
template <const auto& Settings, const auto&... Variant>
inline constexpr bool check = no_mistake<detail::findings_in<Settings, Variant...>>;

} // namespace preflight
