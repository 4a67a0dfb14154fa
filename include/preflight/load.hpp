#pragma once

#include <preflight/config/check.hpp>
#include <preflight/read/arguments.hpp>
#include <preflight/read/environment.hpp>
#include <preflight/read/pipeline.hpp>
#include <preflight/render/help.hpp>

namespace preflight {

/// How `load` treats one kind of argument: `forget` marks the fields it may set, and `read` sets them.
template <class Layer>
struct layer_traits;

namespace detail {

constexpr void forget_channel(store& values, channel kind) noexcept {
    for (const binding& bound : values.table().bindings)
        if (bound.channel == kind) values.forget(bound.field);
}

} // namespace detail

template <>
struct layer_traits<environment> {
    static constexpr void forget(store& values) noexcept { detail::forget_channel(values, channel::variable); }
    template <const auto& Schema>
    static constexpr void read(const environment& layer, config<Schema>& values, failure& outcome) noexcept {
        layer.read(values.values(), outcome);
    }
};

template <>
struct layer_traits<arguments> {
    static constexpr void forget(store& values) noexcept { detail::forget_channel(values, channel::flag); }
    template <const auto& Schema>
    static constexpr void read(const arguments& layer, config<Schema>& values, failure& outcome) noexcept {
        argument_reader reader(layer, values.values(), outcome);
        reader.read();
        if (reader.wants_help()) outcome.output = layer[0];
    }
};

template <name Name, setter_shape Shape>
struct layer_traits<setter<Name, Shape>> {
    static constexpr void forget(store& values) noexcept { values.forget(values.table().find(Name.view())); }
    template <const auto& Schema>
    static constexpr void read(const setter<Name, Shape>& layer, config<Schema>& values,
                               failure& /*outcome*/) noexcept {
        values.apply(layer);
    }
};

/// A custom pass takes the config and may change any of it. It returns void, or a result to refuse the config.
template <name Name, class Function>
struct layer_traits<pass_t<Name, Function>> {
    static constexpr void forget(store& values) noexcept {
        for (std::size_t i = 0; i < values.size(); ++i) values.forget(i);
    }
    template <const auto& Schema>
    static constexpr void read(const pass_t<Name, Function>& layer, config<Schema>& values, failure& outcome) {
        if constexpr (std::is_void_v<decltype(layer.function(values))>) {
            layer.function(values);
        } else if (const result<> done = layer.function(values); !done) {
            outcome.problems.append(done.error().problems);
        }
    }
};

template <class... Passes>
struct layer_traits<pipeline_t<Passes...>> {
    static constexpr void forget([[maybe_unused]] store& values) noexcept {
        (layer_traits<Passes>::forget(values), ...);
    }
    template <const auto& Schema>
    static constexpr void read(const pipeline_t<Passes...>& layer, config<Schema>& values, failure& outcome) {
        [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
            static_cast<void>((
                (layer_traits<Passes>::read(layer.template at<Indices>(), values, outcome), outcome.problems.empty()) &&
                ...));
        }(std::index_sequence_for<Passes...>());
    }
};

template <class T>
concept layer = requires(store& values) { layer_traits<T>::forget(values); };

namespace detail {

template <const auto& Settings, class... Layers>
struct findings_before_loading {
    static constexpr text words() noexcept {
        config_for<Settings> values(Settings);
        (layer_traits<Layers>::forget(values.values()), ...);
        return error_paragraph(problems(values));
    }
};

} // namespace detail

/// Reads the layers over `Settings`, in the order given, and checks the outcome. What no layer can mend fails the
/// build.
template <const auto& Settings, layer... Layers>
constexpr result<config_for<Settings>> load(const Layers&... layers) {
    static_assert(no_mistake<detail::findings_before_loading<Settings, Layers...>>);
    config_for<Settings> values(Settings);
    failure outcome;
    (layer_traits<Layers>::read(layers, values, outcome), ...);
    if (!outcome.output.empty()) {
        failure request{.exit_code = 0, .is_exit = true};
        request.output = help(config_for<Settings>(Settings).values(), outcome.output);
        return request;
    }
    for (const binding& bound : values.values().table().bindings) read_fallback(values.values(), bound);
    outcome.problems.append(problems(values));
    if (has_errors(outcome.problems)) return outcome;
    return values;
}

} // namespace preflight
