#pragma once

#include <preflight/core/result.hpp>
#include <preflight/stages/stage.hpp>

#if defined(__cpp_exceptions)
#include <exception>
#endif

namespace preflight {

/// Is told when each stage begins and ends. See `stage_timer`.
class stage_observer {
public:
    virtual void begins(std::string_view stage) noexcept = 0;
    virtual void ends(std::string_view stage) noexcept = 0;

protected:
    ~stage_observer() = default;
};

namespace detail {

template <class Function, class Argument>
constexpr result<> call_plainly(Function& function, Argument& argument) {
    if constexpr (std::same_as<std::remove_const_t<Function>, absent>) {
        return {};
    } else if constexpr (std::is_invocable_v<Function&>) {
        auto ignoring = [&function](Argument& /*unused*/) { return function(); };
        return call_plainly(ignoring, argument);
    } else if constexpr (std::is_void_v<decltype(function(argument))>) {
        function(argument);
        return {};
    } else {
        auto outcome = function(argument);
        static_assert(requires { outcome.error().problems; }, "A stage's function returns void or a pf::result.");
        if (outcome) return {};
        return std::move(outcome.error());
    }
}

PREFLIGHT_COLD constexpr void name_stage(failure& error, std::string_view stage) noexcept {
    if (error.stage.empty()) error.stage += stage;
    if (error.is_exit) return;
    if (error.problems.empty()) add_problem(error.problems, severity::error, "failed", "It gave no reason.");
    for (problem& each : error.problems)
        if (each.severity == severity::error)
            each.message = format("The stage {} failed: {}", {error.stage, each.message});
}

} // namespace detail

/// Calls one of a stage's functions, with the argument if it takes one. An exception becomes a failure.
template <class Function, class Argument>
constexpr result<> call_stage(Function& function, Argument& argument) noexcept {
#if defined(__cpp_exceptions)
    try {
        return detail::call_plainly(function, argument);
    } catch (const std::exception& error) {
        return fail(printable(error.what()), "exception");
    } catch (...) {
        return fail("It threw an exception that is not a std::exception.", "exception");
    }
#else
    return detail::call_plainly(function, argument);
#endif
}

/// Runs steps in order and undoes the finished ones in reverse. `Steps` has `forwards(f)` and `backwards(f)`, which
/// give `f` each place until it returns false, and `runs`, `run`, `undo` and `name` for a place.
template <class Steps>
class stage_runner {
public:
    constexpr explicit stage_runner(Steps&& steps) noexcept : steps_(std::move(steps)) {}
    constexpr stage_runner(stage_runner&& other) noexcept
        : steps_(std::move(other.steps_)), reached_(exchanged(other.reached_, 0)) {}
    stage_runner& operator=(stage_runner&&) = delete;
    constexpr ~stage_runner() { static_cast<void>(stop()); }

    /// Runs the steps from `first` on. The first failure undoes everything.
    constexpr result<> advance(stage_observer* observer = nullptr, std::size_t first = 0) noexcept {
        result<> outcome;
        steps_.forwards([&](auto place) {
            if (place < first || !steps_.runs(place)) return true;
            reached_ = place;
            if (observer != nullptr) observer->begins(steps_.name(place));
            result<> step = steps_.run(place);
            if (observer != nullptr) observer->ends(steps_.name(place));
            if (step) return true;
            outcome = std::move(step);
            return false;
        });
        if (outcome) {
            reached_ = not_found;
        } else {
            detail::name_stage(outcome.error(), steps_.name(reached_));
            if (const result<> undone = stop(); !undone) outcome.error().problems.append(undone.error().problems);
        }
        return outcome;
    }

    /// Undoes the finished steps now, all of them even if one fails. The destructor does the same and cannot tell.
    constexpr result<> stop() noexcept {
        result<> outcome;
        const std::size_t reached = exchanged(reached_, 0);
        if (reached == 0) return outcome;
        steps_.backwards([&](auto place) {
            if (place >= reached || !steps_.runs(place)) return true;
            if (result<> step = steps_.undo(place); !step) gather(outcome, std::move(step), steps_.name(place));
            return true;
        });
        return outcome;
    }

    constexpr Steps& steps() noexcept { return steps_; }

private:
    PREFLIGHT_COLD static constexpr void gather(result<>& all, result<>&& one, std::string_view stage) noexcept {
        detail::name_stage(one.error(), stage);
        if (all)
            all = std::move(one);
        else
            all.error().problems.append(one.error().problems);
    }

    Steps steps_;
    std::size_t reached_ = 0; // the places below this one have finished
};

} // namespace preflight
