#pragma once

#include <preflight/stages/plan.hpp>
#include <preflight/stages/runner.hpp>

namespace preflight {

namespace detail {

/// Refers to a constexpr graph, so that its functions are called directly.
template <const auto& Graph>
struct constant_graph {
    static constexpr const auto& stages = Graph;
};

template <class Graph>
struct copied_graph {
    Graph stages;
};

template <class Function>
concept takes_config = !std::same_as<Function, absent> && !std::is_invocable_v<Function&>;

template <class Graph>
struct graph_traits;
template <class... Stages>
struct graph_traits<graph_t<Stages...>> {
    static constexpr bool any(std::initializer_list<bool> answers) noexcept {
        for (const bool answer : answers)
            if (answer) return true;
        return false;
    }
    static constexpr bool has_guards = any({!std::same_as<typename Stages::guard_type, absent>...});
    static constexpr bool undo_takes_config = any({takes_config<typename Stages::undo_type>...});
};

/// A graph as `stage_runner` wants it. Places are constants, so the run unrolls into plain calls.
template <class Holder, class Config>
class graph_steps {
    using graph_type = std::remove_cvref_t<decltype(Holder::stages)>;
    using traits = graph_traits<graph_type>;
    static constexpr std::size_t size = graph_type::size;
    template <std::size_t Place>
    using place_t = std::integral_constant<std::size_t, Place>;

public:
    constexpr graph_steps(Holder holder, const Config& values) noexcept
        : holder_(std::move(holder)), values_(&values), kept_(keep(values)) {}

    /// Asks every guard, and refuses a need that is switched off.
    constexpr result<> prepare() {
        if constexpr (traits::has_guards) {
            stage_plan planned = plan(holder_.stages, *values_);
            if (!planned.problems.empty()) return failure{.problems = std::move(planned.problems)};
            for (std::size_t place = 0; place < size; ++place) runs_.items[place] = planned.stages[place].runs;
        }
        return {};
    }

    template <class Function>
    constexpr void forwards(const Function& visit) const {
        each<false>(visit, std::make_index_sequence<size>());
    }
    template <class Function>
    constexpr void backwards(const Function& visit) const {
        each<true>(visit, std::make_index_sequence<size>());
    }
    [[nodiscard]] constexpr bool runs(std::size_t place) const noexcept {
        return !traits::has_guards || runs_.items[place];
    }
    static constexpr std::string_view name(std::size_t place) noexcept { return graph_type::name_at(place); }

    template <std::size_t Place>
    constexpr result<> run(place_t<Place> /*place*/) noexcept {
        return call_stage(holder_.stages.template at<graph_type::kept.order.items[Place]>().action, *values_);
    }
    template <std::size_t Place>
    constexpr result<> undo(place_t<Place> /*place*/) noexcept {
        return call_stage(holder_.stages.template at<graph_type::kept.order.items[Place]>().undo_action,
                          std::as_const(kept_));
    }

private:
    /// The caller's config may be gone by the time of the undo.
    static constexpr auto keep([[maybe_unused]] const Config& values) noexcept {
        if constexpr (traits::undo_takes_config)
            return values;
        else
            return absent{};
    }

    template <bool Reversed, class Function, std::size_t... Places>
    static constexpr void each([[maybe_unused]] const Function& visit, std::index_sequence<Places...> /*places*/) {
        bool goes_on = true;
        [[maybe_unused]] const bool visited[] = {
            goes_on, (goes_on = goes_on && visit(place_t<Reversed ? size - 1 - Places : Places>()))...};
    }

    [[no_unique_address]] Holder holder_;
    const Config* values_;
    std::conditional_t<traits::undo_takes_config, Config, absent> kept_;
    fixed_list<bool, traits::has_guards ? size : 0> runs_{};
};

inline constexpr auto no_settings = schema();

} // namespace detail

/// The outcome of `run`: a failure, or the finished stages, which are undone in reverse when it is destroyed.
template <class Holder, class Config>
class [[nodiscard]] running {
public:
    constexpr running(Holder holder, const Config& values, stage_observer* observer)
        : runner_({std::move(holder), values}), status_(runner_.steps().prepare()) {
        if (status_) status_ = runner_.advance(observer);
    }

    constexpr explicit operator bool() const noexcept { return status_.has_value(); }
    [[nodiscard]] constexpr const failure& error() const noexcept { return status_.error(); }
    /// Undoes the stages now, and says whether that worked.
    constexpr result<> stop() noexcept { return runner_.stop(); }

private:
    stage_runner<detail::graph_steps<Holder, Config>> runner_;
    result<> status_;
};

/// Runs a graph. Guards are asked before any stage runs; the first failure undoes the finished stages.
template <const auto& Graph, const auto& Schema>
constexpr auto run(const config<Schema>& values, stage_observer* observer = nullptr) {
    return running<detail::constant_graph<Graph>, config<Schema>>({}, values, observer);
}

/// With settings that the compiler knows: a need that they switch off fails the build.
template <const auto& Graph, const auto& Settings = defaults<detail::no_settings>>
constexpr auto run(stage_observer* observer = nullptr) {
    static_assert(check<Settings, Graph>);
    return run<Graph>(config_for<Settings>(Settings), observer);
}

/// For a graph that is not a constant, such as one whose stages capture.
template <class... Stages, const auto& Schema>
constexpr auto run(graph_t<Stages...> stages, const config<Schema>& values, stage_observer* observer = nullptr) {
    return running<detail::copied_graph<graph_t<Stages...>>, config<Schema>>({std::move(stages)}, values, observer);
}

template <class... Stages>
constexpr auto run(graph_t<Stages...> stages, stage_observer* observer = nullptr) {
    return run(std::move(stages), config<detail::no_settings>(), observer);
}

} // namespace preflight
