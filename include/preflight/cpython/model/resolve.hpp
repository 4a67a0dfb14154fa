#pragma once

#include <preflight/cpython/model/paths/own_fields.hpp>
#include <preflight/cpython/model/paths/prefixes.hpp>
#include <preflight/cpython/model/paths/settle.hpp>
#include <preflight/cpython/model/read/command_line.hpp>
#include <preflight/cpython/model/read/preconfig.hpp>
#include <preflight/cpython/model/read/settings.hpp>
#include <preflight/read/pipeline.hpp>

namespace preflight::cpython {

namespace detail {

/// Only `resolve` itself is timed. A host runs its own, narrower passes once, and they compile sooner as cold code.
template <auto Function>
PREFLIGHT_COLD constexpr auto run_cold(resolving& r) noexcept {
    return Function(r);
}

// A pass is instantiated only where it is run.
#define PREFLIGHT_PASS(key, function)                                                                                  \
    pass<key>([]<std::same_as<resolving> State>(State& r) {                                                            \
        if constexpr (E == exposure{})                                                                                 \
            return function<E>(r);                                                                                     \
        else                                                                                                           \
            return run_cold<function<E>>(r);                                                                           \
    })

template <exposure E>
inline constexpr auto passes =
    pipeline(PREFLIGHT_PASS("program", read_program), PREFLIGHT_PASS("installation", place_installation),
             PREFLIGHT_PASS("preconfig", read_preconfig), PREFLIGHT_PASS("command_line", read_command_line),
             PREFLIGHT_PASS("variables", read_variables_and_options), PREFLIGHT_PASS("defaults", decide_the_rest),
             PREFLIGHT_PASS("paths", search_paths), PREFLIGHT_PASS("settle", settle_values),
             PREFLIGHT_PASS("own_paths", add_own_paths));

#undef PREFLIGHT_PASS

} // namespace detail

/// Every pass of `resolve`. Each takes a `resolving&`; add to them with `then`, `before` and `after`.
inline constexpr auto passes = detail::passes<exposure{}>;

/// Those that stand for PyConfig_Read, which computes no paths.
inline constexpr auto read_passes =
    pipeline(passes.at<0>(), passes.at<2>(), passes.at<3>(), passes.at<4>(), passes.at<5>());

template <class T>
concept configuration =
    std::same_as<std::remove_cvref_t<T>, config> || requires(const T& given, variant facts) { config(given, facts); };

/// A config as it is, or settings as a config for `meant_for`.
template <configuration Given>
constexpr config config_of(Given&& given, [[maybe_unused]] variant meant_for) noexcept {
    if constexpr (std::same_as<std::remove_cvref_t<Given>, config>)
        return std::forward<Given>(given);
    else
        return config(given, meant_for);
}

/// The configuration that a running interpreter would have, or CPython's own refusal or exit. It does not say
/// whether the interpreter would start: `diagnose` does.
template <configuration Given, class... Passes>
[[nodiscard]] constexpr result<resolution> resolve(Given&& given, const machine_view& outside, const target& meant_for,
                                                   const pipeline_t<Passes...>& steps) {
    resolving state(config_of(std::forward<Given>(given), meant_for), outside, meant_for);
    if (steps.run(state)) return std::move(state.resolved);
    return std::move(state.outcome);
}

template <configuration Given>
[[nodiscard]] constexpr result<resolution> resolve(Given&& given, const machine_view& outside,
                                                   const target& meant_for) {
    return resolve(std::forward<Given>(given), outside, meant_for, passes);
}

} // namespace preflight::cpython
