#pragma once

#include <preflight/cpython/embed/bare_table.hpp>
#include <preflight/cpython/embed/extras.hpp>
#include <preflight/cpython/embed/plain_settings.hpp>
#include <preflight/cpython/model/placement.hpp>

// What the compiler can say of a call to `start`.
namespace preflight::cpython::detail {

template <class Placed, class... Extras>
struct stages_among {
    using type = Placed;
};
template <class... Stages, class Next, class... Rest>
struct stages_among<placed<Stages...>, Next, Rest...>
    : stages_among<std::conditional_t<stage_like<Next>, placed<Stages..., Next>, placed<Stages...>>, Rest...> {};

/// Mistakes in the arguments themselves, whatever the settings are.
template <class... Extras>
struct arguments_of_start {
    using order = typename stages_among<placed<>, Extras...>::type;

    static constexpr text words() noexcept {
        text found = order::words();
        constexpr std::string_view modules[] = {{}, extra_traits<Extras>::module_name...};
        for (std::size_t i = 0; i < std::size(modules); ++i) {
            for (std::size_t j = 0; j < i && !modules[i].empty(); ++j)
                if (same(modules[i], modules[j]))
                    found += format("The built-in module {} is given twice. Remove one.", {modules[i]});
        }
        return found;
    }
};

/// Marks the fields that a guard reads and that only the read pass decides.
constexpr void forget_undecided(store& values) noexcept {
    constexpr field_id filter_sources[] = {"use_environment", "parse_argv", "dev_mode", "bytes_warning"};
    const bool is_exposed = may_be_on(values, "use_environment") || may_be_on(values, "parse_argv");
    for (const binding& bound : bindings) {
        const bool is_outside = bound.channel == channel::flag || bound.channel == channel::variable;
        // Nothing outside can turn site back on, so that a stage which needs it still fails the build.
        const bool stays = bound.field == field_id("site_import").position;
        if (values[bound.field].is_unset || (is_exposed && is_outside && !stays && is_open(values, bound)))
            values.forget(bound.field);
    }
    for (const field_id id : filter_sources)
        if (may_be_on(values, id)) values.forget(field_id("warnoptions").position);
    if (values[field_id("venv").position].is_unknown || !values[field_id("venv").position].is_unset)
        values.forget(field_id("extra_paths").position);
    values.set_facts({values.facts().traits | has_jit | in_c_locale});
}

/// What is left to do at run time.
struct remainder {
    open_rules<rules_of<schema>.count> rules;
    exposure exposed;
    bool is_plain;
    bool has_errors = false;

    constexpr remainder(const store& partly_known, rows<assignment> steps) noexcept
        : rules(partly_known, rules_of<schema>), exposed(exposure_of(partly_known)),
          is_plain(detail::is_plain(partly_known, steps)) {
        list<problem> found;
        find_problems(partly_known, rules.view(), found);
        has_errors = preflight::has_errors(found);
    }
};

/// `Settings`, with the fields that `Extras` give at run time unknown.
template <const auto& Settings, class... Extras>
struct foreseen {
    // Clang tries to evaluate each local config as it parses. One that depends on a parameter is given up at once.
    static constexpr config partly_known(variant facts) noexcept {
        config values(Settings, facts);
        (values.values().forget(extra_traits<Extras>::unknown_field), ...);
        return values;
    }

    static constexpr remainder left{partly_known(header_target).values(), Settings.steps.view()};
    static constexpr auto open = [] {
        fixed_list<rule_info, left.rules.count> kept;
        for (std::size_t i = 0; i < left.rules.count; ++i) kept.items[i] = left.rules.rules.items[i];
        return kept;
    }();

    static constexpr auto steps = [] {
        constexpr lasting_steps<Settings.steps.view().count> found(Settings.steps.view());
        fixed_list<assignment, found.count> kept;
        for (std::size_t i = 0; i < found.count; ++i) kept.items[i] = found.steps.items[i];
        return kept;
    }();

    /// The config to start from. Where neither the passes nor a stage can ask for more, its table is the bare one.
    static config initial() noexcept {
        if constexpr (!left.is_plain)
            return Settings;
        else if constexpr (left.exposed.sources() || (stage_like<Extras> || ...))
            return plain_config(table_of<schema>, steps.view());
        else
            return plain_config(bare_table(), steps.view());
    }

    template <class Guard>
    static constexpr bool try_guard() {
        const config values = partly_known(header_target);
        planner asking(values.values());
        asking.ask(Guard{}, values);
        return true;
    }

    /// A guard that captures, or that is not constexpr, has to wait for run time.
    template <class Extra>
    static constexpr void ask_if_known(planner& asking, const config& values) {
        if constexpr (stage_like<Extra>) {
            using guard = typename Extra::guard_type;
            if constexpr (stateless<guard>) {
                if constexpr (requires { typename std::bool_constant<try_guard<guard>()>; }) {
                    asking.ask(guard{}, values);
                    return;
                }
            }
            asking.window();
            asking.note(true, "", false);
        }
    }

    static constexpr text words() noexcept {
        if constexpr (left.has_errors || (stage_like<Extras> || ...))
            return words_for(partly_known(header_target));
        else
            return {};
    }

    static constexpr text words_for(config&& values) noexcept {
        using order = typename arguments_of_start<Extras...>::order;
        list<problem> found;
        find_problems(values.values(), open.view(), found);
        if constexpr (order::shape.names.count > stage_count) {
            forget_undecided(values.values());
            planner asking(values.values());
            ask_guards(asking);
            (ask_if_known<Extras>(asking, values), ...);
            const stage_plan planned = asking.finish(order::shape);
            found.append(planned.problems);
        }
        return error_paragraph(found);
    }
};

} // namespace preflight::cpython::detail
