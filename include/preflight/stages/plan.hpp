#pragma once

#include <preflight/config/check.hpp>
#include <preflight/stages/graph.hpp>

namespace preflight {

/// A guard that reads the config through an `audit`, and so can say why it is closed. `closed_words` is the reason
/// where it read no field.
template <class T>
concept audited_guard = requires(const T& guard, audit& window) {
    guard.holds(window);
    guard.closed_words;
};

struct planned_stage {
    std::string_view name{};
    bool runs = true;
    bool is_certain = true; ///< false in a compile-time check, if the guard read a field given at run time
    text reason{};          ///< why it does not run
};

/// What a graph will do under one config.
struct stage_plan {
    list<planned_stage> stages; ///< in running order
    list<problem> problems;     ///< needs that the config switches off

    [[nodiscard]] constexpr std::size_t find(std::string_view stage) const noexcept {
        for (std::size_t i = 0; i < stages.size(); ++i)
            if (same(stages[i].name, stage)) return i;
        return not_found;
    }
    [[nodiscard]] constexpr bool runs(std::string_view stage) const noexcept {
        return find(stage) != not_found && stages[find(stage)].runs;
    }
    /// The names of the stages that run, in order.
    [[nodiscard]] constexpr list<text> names() const noexcept {
        list<text> running;
        for (const planned_stage& each : stages)
            if (each.runs) running.push_back(text::borrow(each.name));
        return running;
    }
};

/// Asks guards one at a time, in the order of declaration, and then makes the plan.
class planner {
public:
    PREFLIGHT_COLD constexpr explicit planner(const store& values) noexcept : window_(values, ignored_) {}
    planner(const planner&) = delete;
    planner& operator=(const planner&) = delete;
    constexpr ~planner() = default;

    /// The window for the next guard.
    constexpr audit& window() noexcept {
        window_.begin(rule_);
        return window_;
    }
    PREFLIGHT_COLD constexpr void note(bool runs, const char* closed_words = "", bool is_certain = true) noexcept {
        planned_stage& verdict = verdicts_.emplace_back();
        verdict.runs = runs;
        verdict.is_certain = is_certain && !window_.is_doubtful();
        if (runs) return;
        verdict.reason = window_.evidence();
        if (verdict.reason.empty()) verdict.reason += *closed_words != '\0' ? closed_words : "its guard";
    }
    template <audited_guard Guard>
    PREFLIGHT_COLD constexpr void ask(const Guard& guard) noexcept {
        const bool runs = guard.holds(window());
        note(runs, guard.closed_words);
    }

    template <class Guard, const auto& Schema>
    constexpr void ask(const Guard& guard, const config<Schema>& values) {
        if constexpr (audited_guard<Guard>) {
            ask(guard);
        } else if constexpr (std::same_as<Guard, absent>) {
            window();
            note(true);
        } else if constexpr (std::is_invocable_v<const Guard&>) {
            window();
            note(guard());
        } else if constexpr (std::is_invocable_v<const Guard&, const audited<schema_type<Schema>>&>) {
            const bool runs = guard(audited<schema_type<Schema>>{&window()});
            note(runs);
        } else {
            // What such a guard reads cannot be seen, so any unknown field may be among it.
            bool is_certain = true;
            for (std::size_t i = 0; i < values.values().size(); ++i)
                is_certain = is_certain && !values.values()[i].is_unknown;
            window();
            note(guard(values), "", is_certain);
        }
    }

    PREFLIGHT_COLD constexpr stage_plan finish(const graph_shape& shape) noexcept {
        stage_plan made;
        for (const stage_edge& edge : shape.edges) {
            const planned_stage& needed = verdicts_[edge.first];
            const planned_stage& needy = verdicts_[edge.second];
            if (!edge.is_need || needed.runs || !needy.runs || !needed.is_certain || !needy.is_certain) continue;
            add_problem(made.problems, severity::error, "stage-switched-off",
                        "The stage {} needs {}, which is switched off by {}. Change that, or guard or drop the need.",
                        {shape.stages[edge.second].name, shape.stages[edge.first].name, needed.reason});
        }
        for (const std::size_t position : shape.order) {
            verdicts_[position].name = shape.stages[position].name;
            made.stages.emplace_back() = std::move(verdicts_[position]);
        }
        return made;
    }

private:
    list<problem> ignored_;
    list<planned_stage> verdicts_;
    rule_info rule_;
    audit window_;
};

/// Which stages run under a config, and why the others do not.
template <class... Stages, const auto& Schema>
[[nodiscard]] constexpr stage_plan plan(const graph_t<Stages...>& stages, const config<Schema>& values) {
    planner asking(values.values());
    [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
        [[maybe_unused]] const bool asked[] = {true,
                                               (asking.ask(stages.template at<Indices>().guard, values), true)...};
    }(std::index_sequence_for<Stages...>());
    return asking.finish(stages.shape);
}

template <class... Stages, const auto& Schema, std::size_t Count>
[[nodiscard]] constexpr stage_plan plan(const graph_t<Stages...>& stages, const settings<Schema, Count>& given) {
    return plan(stages, config<Schema>(given));
}

/// The problems of settings together with a graph: this is what `check<settings, graph>` and `valid` ask.
template <const auto& Schema, std::size_t Count, class... Stages>
[[nodiscard]] constexpr list<problem> problems(const settings<Schema, Count>& given, const graph_t<Stages...>& stages) {
    const config<Schema> values(given);
    list<problem> found = problems(values);
    const stage_plan planned = plan(stages, values);
    found.append(planned.problems);
    return found;
}

} // namespace preflight
