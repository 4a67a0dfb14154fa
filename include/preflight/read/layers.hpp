#pragma once

#include <preflight/config/merge.hpp>
#include <preflight/read/loading.hpp>
#include <preflight/read/pipeline.hpp>

// The layers that come from the program itself: setters, presets, configs and passes.
namespace preflight {

template <name Name, setter_shape Shape>
struct layer_traits<setter<Name, Shape>> {
    static constexpr void forget(store& values) noexcept { values.forget(values.table().find(Name.view())); }
    template <const auto& Schema>
    static constexpr void read(const setter<Name, Shape>& change, config<Schema>& values, loading& /*state*/) noexcept {
        values.apply(change);
    }
};

template <const auto& Schema, std::size_t Count>
struct layer_traits<settings<Schema, Count>> {
    static constexpr void forget(store& values) noexcept { detail::forget_all(values); }
    static constexpr void read(const settings<Schema, Count>& given, config<Schema>& values,
                               loading& /*state*/) noexcept {
        // The presets of nested schemas, and baselines, are defaults: they overwrite nobody's choice.
        for (std::size_t i = detail::start_steps<Schema>; i < Count; ++i) {
            const assignment& step = given.steps.items[i];
            if (step.kind != source::baseline || !values.values()[step.field].from.is_chosen())
                values.values().apply(step, step.field, given.owned.view());
        }
    }
};

template <const auto& Schema>
struct layer_traits<config<Schema>> {
    static constexpr void forget(store& values) noexcept { detail::forget_all(values); }
    static constexpr void read(const config<Schema>& upper, config<Schema>& values, loading& /*state*/) noexcept {
        values = merge(std::move(values), upper);
    }
};

/// A custom pass takes the config and may change any of it. It returns void, or a result to refuse the config.
template <name Name, class Function>
struct layer_traits<pass_t<Name, Function>> {
    static constexpr bool has_effects = true;
    static constexpr void forget(store& values) noexcept { detail::forget_all(values); }
    template <const auto& Schema>
    static constexpr void read(const pass_t<Name, Function>& step, config<Schema>& values, loading& state) {
        if (state.wanted != loading::request::none) return;
        if constexpr (std::is_void_v<decltype(step.function(values))>) {
            step.function(values);
        } else if (const result<> done = step.function(values); !done) {
            state.outcome.problems.append(done.error().problems);
            state.outcome.output += done.error().output;
            state.outcome.is_exit = state.outcome.is_exit || done.error().is_exit;
            if (state.outcome.exit_code == 1) state.outcome.exit_code = done.error().exit_code;
        }
    }
};

template <class... Passes>
struct layer_traits<pipeline_t<Passes...>> {
    static constexpr bool has_effects = true;
    static constexpr void forget([[maybe_unused]] store& values) noexcept {
        (layer_traits<Passes>::forget(values), ...);
    }
    template <const auto& Schema>
    static constexpr void read(const pipeline_t<Passes...>& steps, config<Schema>& values, loading& state) {
        [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
            static_cast<void>(((layer_traits<Passes>::read(steps.template at<Indices>(), values, state),
                                !has_errors(state.outcome.problems)) &&
                               ...));
        }(std::index_sequence_for<Passes...>());
    }
};

} // namespace preflight
