#pragma once

#include <preflight/cpython/embed/this_target.hpp>
#include <preflight/cpython/model/explain.hpp>

// The model's functions with the target, and then the machine, left out.
namespace preflight::cpython {

namespace detail {

/// On a described machine nothing is compiled into libpython, as in a target that is written out.
constexpr target described_target() noexcept {
    target facts = header_target;
    facts.build.is_known = true;
    return facts;
}

} // namespace detail

template <configuration Given>
[[nodiscard]] constexpr result<resolution> resolve(const Given& given, const machine& described) {
    return resolve(given, described, detail::described_target());
}

template <configuration Given>
[[nodiscard]] constexpr list<problem> diagnose(const Given& given, const machine& described) noexcept {
    return diagnose(given, described, detail::described_target());
}

template <configuration Given>
[[nodiscard]] constexpr stage_plan plan(const Given& given) noexcept {
    return plan(given, header_target);
}

template <configuration Given>
[[nodiscard]] PREFLIGHT_LOCAL result<resolution> resolve(const Given& given,
                                                         const this_machine& real = this_machine()) {
    return resolve(given, real, this_target());
}

template <configuration Given>
[[nodiscard]] PREFLIGHT_LOCAL list<problem> diagnose(const Given& given,
                                                     const this_machine& real = this_machine()) noexcept {
    return diagnose(given, real, this_target());
}

template <configuration Given>
[[nodiscard]] PREFLIGHT_LOCAL explanation explain(const Given& given,
                                                  const this_machine& real = this_machine()) noexcept {
    return explain(given, real, this_target());
}

} // namespace preflight::cpython
