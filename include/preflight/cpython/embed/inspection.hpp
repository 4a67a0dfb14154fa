#pragma once

#include <preflight/cpython/embed/host_locale.hpp>
#include <preflight/cpython/embed/process.hpp>
#include <preflight/cpython/embed/this_target.hpp>
#include <preflight/cpython/model/diagnose.hpp>

namespace preflight::cpython::detail {

class launch;

using main_starter = result<> (*)(launch&, const resolution&);
using examiner = bool (*)(resolving&, const store&, list<problem>&);

/// How one host checks its configuration at run time: only with what the compiler could not settle.
struct checks {
    void (*find_problems)(const store&, rows<rule_info>, list<problem>&);
    rows<rule_info> rules;
    examiner examine;
    const void* caller;
    this_machine::rare_answers rare;
    main_starter start_main = nullptr;         ///< in place of `launch::start_main`, if it may take shortcuts
    locale_keeper* (*keep_locale)() = nullptr; ///< if it may configure the locale
    void (*repeat_flag)(store&) = nullptr;     ///< `repeat_encoding_flag`, if it may parse a command line
};

/// For a configuration of which the compiler knows nothing.
template <class Caller>
constexpr checks every_check(const Caller* caller) noexcept {
    return {find_problems<>, rules_of<schema>,
            examine<exposure{.other_platforms = sizeof(Caller) != 0 && header_target.os != os::posix}>, caller,
            this_machine::answer_rarely};
}

/// The diagnosis of a configuration in this process and on this machine.
class inspection {
public:
    PREFLIGHT_OUTLINE explicit inspection(const config& given) noexcept : predicted{given} {}

    resolution predicted;
    failure verdict;       ///< warnings too
    bool resolves = false; ///< whether `predicted` is complete

    /// Fills `handed` with what CPython is to be given. False if the start is to be refused.
    PREFLIGHT_COLD bool run(const config& given, const checks& how, store& handed) noexcept {
        // Finding what was compiled into libpython takes a millisecond, and most starts do not depend on it.
        const bool starts = attempt(given, how, header_target, handed);
        if ((starts || verdict.is_exit) && !predicted.trace.uses_build) return starts;
        return attempt(given, how, this_target(), handed);
    }

private:
    PREFLIGHT_COLD bool attempt(const config& given, const checks& how, const target& loaded, store& handed) noexcept {
        const this_machine outside(how.caller, how.rare);
        resolving state(config(given), outside, loaded);
        state.handed = &handed;
        list<problem> found;
        how.find_problems(state.values(), how.rules, found);
        const bool has_wrong_settings = has_errors(found);
        resolves = how.examine(state, given.values(), found);
        state.trace().problems.clear();
        if (resolves) check_process(state);
        found.append(state.trace().problems);

        predicted = std::move(state.resolved);
        if (has_wrong_settings) state.outcome = {};
        verdict = std::move(state.outcome);
        // A request for help is no occasion for warnings.
        if (verdict.output.empty()) verdict.problems = std::move(found);
        return resolves && !has_errors(verdict.problems);
    }
};

} // namespace preflight::cpython::detail
