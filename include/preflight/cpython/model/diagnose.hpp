#pragma once

#include <preflight/cpython/model/diagnosis/sources.hpp>
#include <preflight/cpython/model/diagnosis/stdlib.hpp>
#include <preflight/cpython/model/diagnosis/surroundings.hpp>
#include <preflight/cpython/model/resolve.hpp>

namespace preflight::cpython {

namespace detail {

/// Depends on a template argument, so that the passes are instantiated only where they are used.
template <class>
inline constexpr exposure anything{};

/// Resolves `r` and lists every problem in `found`, after those of the settings alone. False if CPython's own passes
/// would refuse or exit.
template <exposure Exposed>
PREFLIGHT_COLD constexpr bool examine(resolving& r, const store& given, list<problem>& found) noexcept {
    const bool has_wrong_settings = has_errors(found);
    const bool resolves = passes<Exposed>.run(r);
    // A machine's problems mostly follow from an earlier one, and would only bury it.
    if (resolves && !has_wrong_settings && !has_errors(r.trace().problems) && r.on("_install_importlib")) {
        if constexpr (Exposed.encodings) check_encodings(r, found);
        stdlib_diagnosis<Exposed> stdlib(r);
        stdlib.run();
        check_surroundings(r, given);
        if constexpr (Exposed.sources()) check_sources(r, given);
    }
    found.append(r.trace().problems);
    if (!has_wrong_settings) found.append(r.outcome.problems);
    return resolves;
}

} // namespace detail

/// Everything that stands against a start on this machine: errors, which `start` refuses, and warnings.
template <configuration Given>
[[nodiscard]] constexpr list<problem> diagnose(const Given& given, const machine_view& outside,
                                               const target& meant_for) noexcept {
    config values = config_of(given, meant_for);
    values.values().set_facts(meant_for);
    list<problem> found = problems(values);
    resolving state(config(values), outside, meant_for);
    detail::examine<detail::anything<Given>>(state, values.values(), found);
    return found;
}

} // namespace preflight::cpython
