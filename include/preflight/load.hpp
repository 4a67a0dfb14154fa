#pragma once

#include <preflight/config/check.hpp>
#include <preflight/config/required.hpp>
#include <preflight/config/types.hpp>
#include <preflight/read/arguments.hpp>
#include <preflight/read/environment.hpp>
#include <preflight/read/layers.hpp>
#include <preflight/read/members.hpp>
#include <preflight/render/help.hpp>

namespace preflight {

/// What `load` returns: a config or a failure. A failure holds its warnings among its problems.
template <const auto& Schema>
class [[nodiscard]] loaded : public result<config<Schema>> {
public:
    constexpr loaded(failure&& error) noexcept : result<config<Schema>>(std::move(error)) {}
    constexpr loaded(config<Schema>&& values, list<problem>&& warnings) noexcept
        : result<config<Schema>>(std::move(values)), warnings_(std::move(warnings)) {}

    /// The doubts about a config that was loaded all the same.
    [[nodiscard]] constexpr const list<problem>& warnings() const noexcept { return warnings_; }
    /// Prints them to standard error.
    void report_warnings() const noexcept { failure{.problems = warnings_}.report(); }

private:
    list<problem> warnings_;
};

namespace detail {

template <std::size_t Capacity>
struct field_positions {
    fixed_list<std::uint32_t, Capacity> items{};
    std::size_t count = 0;

    [[nodiscard]] constexpr rows<std::uint32_t> view() const noexcept { return {items.items, count}; }
};

/// The only fields that can be missing, outside their domain or unavailable.
template <const auto& Schema>
inline constexpr field_positions<Schema.size> fallible_fields = [] {
    field_positions<Schema.size> found;
    for (std::uint32_t i = 0; i < Schema.size; ++i) {
        const field_info& field = Schema.fields.items[i];
        if (field.is_required || field.is_fallible()) found.items.items[found.count++] = i;
    }
    return found;
}();

constexpr void find_load_problems(const store& values, rows<rule_info> rules, rows<std::uint32_t> fallible,
                                  loading& state) noexcept {
    list<problem>& found = state.outcome.problems;
    if (!values.rejected().empty()) found.append(values.rejected());
    for (const std::uint32_t index : fallible) {
        check_field(values, index, found);
        if (is_missing(values, index) && report_missing(values, index, found) && state.has_command_line)
            state.mark_misuse();
    }
    if (rules.count != 0) apply_rules(values, rules, found);
}

template <const auto& Settings, class... Layers>
struct findings_before_loading {
    static constexpr text words() noexcept {
        config_for<Settings> values(Settings);
        (layer_traits<Layers>::forget(values.values()), ...);
        forget_channel(values.values(), channel::fallback);
        loading state;
        find_load_problems(values.values(), rules_of<Settings.schema>, fallible_fields<Settings.schema>.view(), state);
        return error_paragraph(state.outcome.problems);
    }
};

template <class Layer>
concept needs_preview = layer_traits<Layer>::needs_preview;

/// Reads a layer that has no other effect, and leaves its mistakes for the real pass.
template <class Layer, class Config>
constexpr void preview_layer(const Layer& each, Config& values, loading& state) {
    if constexpr (!requires { layer_traits<Layer>::has_effects; }) layer_traits<Layer>::read(each, values, state);
}

template <class Config, class... Layers>
constexpr void read_layers(Config& values, loading& state, const Layers&... layers) {
    if constexpr ((needs_preview<Layers> || ...)) {
        Config preview = values;
        loading ignored;
        (preview_layer(layers, preview, ignored), ...);
        state.preview = &preview.values();
        (layer_traits<Layers>::read(layers, values, state), ...);
        state.preview = nullptr;
    } else {
        (layer_traits<Layers>::read(layers, values, state), ...);
    }
}

PREFLIGHT_COLD constexpr failure answer(const loading& state, const store& start, about program) noexcept {
    if (program.name.empty()) program.name = rest_from(state.program, find_last(state.program, '/') + 1);
    failure request{.exit_code = 0, .is_exit = true};
    if (state.wanted == loading::request::version)
        request.output = format("{} {}\n", {printable(program.name), program.version});
    else
        request.output = help(start, program);
    return request;
}

/// `start` makes the config that the layers go over. It is called again for help.
template <const auto& Schema, class Start, class... Layers>
constexpr loaded<Schema> load_over(const Start& start, const Layers&... layers) {
    config<Schema> values = start();
    loading state;
    read_layers(values, state, layers...);
    constexpr about program = Schema.program;
    if (state.wanted != loading::request::none) return answer(state, start().values(), program);
    if constexpr (count_channel(table_of<Schema>.bindings, channel::fallback) != 0)
        for (const binding& bound : table_of<Schema>.bindings) read_fallback(values.values(), bound);
    find_load_problems(values.values(), rules_of<Schema>, fallible_fields<Schema>.view(), state);
    if (state.outcome.is_exit || has_errors(state.outcome.problems)) return std::move(state.outcome);
    return {std::move(values), std::move(state.outcome.problems)};
}

} // namespace detail

/// Reads the layers over `Settings`, in the order given, and checks the outcome. What no layer can mend fails the
/// build.
template <const auto& Settings, layer... Layers>
    requires requires { Settings.steps; }
constexpr loaded<Settings.schema> load(const Layers&... layers) {
    static_assert(no_mistake<detail::findings_before_loading<Settings, Layers...>>);
    return detail::load_over<Settings.schema>([] { return config_for<Settings>(Settings); }, layers...);
}

/// The same, over a schema's defaults.
template <const auto& Schema, layer... Layers>
    requires requires { Schema.fields; }
constexpr loaded<Schema> load(const Layers&... layers) {
    return load<defaults<Schema>>(layers...);
}

/// Loads a schema that is bound to a struct. The members' values are the defaults, and change only on success.
template <const auto& Schema, class Struct, layer... Layers>
    requires requires { Schema.fields; }
constexpr loaded<Schema> load_into(Struct& object, const Layers&... layers) {
    loaded<Schema> outcome = detail::load_over<Schema>([&object] { return from_struct<Schema>(object); }, layers...);
    if (outcome) to_struct(*outcome, object);
    return outcome;
}

} // namespace preflight
