#pragma once

#include <preflight/cpython/model/machine.hpp>
#include <preflight/cpython/model/placement.hpp>
#include <preflight/cpython/model/resolve.hpp>

namespace preflight::cpython {

/// Which initialization a plan is for.
enum class initialization : std::uint32_t { // NOLINT(performance-enum-size): these are bits of a variant
    first = 0,
    finishing = core_is_up,                 ///< the second half of a core-only start
    repeated = core_is_up | is_initialized, ///< a reconfiguration
    sub_interpreter = is_sub_interpreter,
};

/// The plan for values that are already resolved.
[[nodiscard]] constexpr stage_plan plan(const resolution& resolved,
                                        initialization kind = initialization::first) noexcept {
    store values = resolved.values();
    values.set_facts({values.facts().traits | static_cast<std::uint32_t>(kind)});
    planner asking(values);
    detail::ask_guards(asking);
    return asking.finish(detail::own_shape);
}

/// What will run on a machine, and why the rest will not. If CPython's passes refuse or exit, the plan is empty and
/// has their problems.
template <configuration Given>
[[nodiscard]] constexpr stage_plan plan(const Given& given, const machine_view& outside, const target& meant_for,
                                        initialization kind = initialization::first) noexcept {
    const result<resolution> resolved = resolve(given, outside, meant_for);
    if (!resolved) return {{}, resolved.error().problems};
    return plan(*resolved, kind);
}

/// The same on a machine with no variables and no files.
template <configuration Given>
[[nodiscard]] constexpr stage_plan plan(const Given& given, const target& meant_for,
                                        initialization kind = initialization::first) noexcept {
    const typename preflight::detail::dependent<machine, Given>::type bare; // instantiated only if this is
    return plan(given, bare, meant_for, kind);
}

} // namespace preflight::cpython
