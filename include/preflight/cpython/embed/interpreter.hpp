#pragma once

#include <preflight/cpython/embed/reconfigure.hpp>
#include <preflight/cpython/embed/run_main.hpp>
#include <preflight/cpython/embed/sub_interpreter.hpp>
#include <preflight/cpython/model/presets.hpp>

namespace preflight::cpython {

/// A running Python. Destroying it undoes the program's stages, flushes and finalizes: do that on the thread that
/// started it. Its other members take the GIL themselves, and work on any thread.
class interpreter {
public:
    explicit interpreter(detail::session* owned) noexcept : session_(owned) {}
    interpreter(interpreter&& other) noexcept : session_(exchanged(other.session_, nullptr)) {}
    interpreter& operator=(interpreter other) noexcept {
        std::swap(session_, other.session_);
        return *this;
    }
    ~interpreter() { delete session_; }

    [[nodiscard]] bool is_running() const noexcept { return session_ != nullptr && session_->is_running(); }

    /// Runs source code in `__main__`, and gives the exit status that the python command would. An uncaught exception
    /// goes to sys.excepthook; SystemExit does not end the host. After `finalize` it runs nothing, and gives 1.
    PREFLIGHT_OUTLINE int run(std::string_view source) noexcept {
        if (!is_running()) return 1;
        const gil_lock gil;
        return detail::execute(source);
    }

    /// Does what the python command does: runs the command, module or script of the configuration, or standard input,
    /// or the prompt.
    PREFLIGHT_OUTLINE int run_main() noexcept {
        if (!is_running()) return 1;
        const gil_lock gil;
        return detail::main_runner(*session_).run();
    }

    /// The doubts that the start raised. `pf::describe` makes lines of them.
    [[nodiscard]] const list<problem>& warnings() const noexcept { return session_->diagnosis.verdict.problems; }
    /// The stages of this start, and why the others did not run.
    [[nodiscard]] const stage_plan& plan() const noexcept { return session_->plan; }

    /// The configuration as the interpreter has it now, with origins. Paths and flags are read from `sys`.
    [[nodiscard]] PREFLIGHT_OUTLINE cpython::config config() const noexcept {
        if (!is_running()) return detail::predicted_config(*session_);
        const gil_lock gil;
        const detail::configuration_lock lock;
        return detail::live_config(*session_);
    }

    /// Completes a start with `_init_main = false`, on the thread that made it. If that fails, Python is no longer
    /// running.
    PREFLIGHT_OUTLINE result<> finish() noexcept {
        if (!takes_changes()) return not_running();
        return session_->finish();
    }

    /// Applies `pf::set` and `pf::append` to the running interpreter: all of them, or none if one cannot take effect.
    template <name... Names, setter_shape... Shapes>
    result<> reconfigure(const setter<Names, Shapes>&... changes) noexcept {
        cpython::config changed = config();
        (changed.apply(changes), ...);
        return reconfigure(changed);
    }
    /// The same, for a changed copy of `config()`.
    PREFLIGHT_OUTLINE result<> reconfigure(const cpython::config& changed) noexcept {
        if (!takes_changes()) return not_running();
        const gil_lock gil;
        return detail::reconfigure(*session_, changed.values());
    }

    /// Starts a sub-interpreter. A mistake in `Settings` fails the build.
    template <const auto& Settings = shared_gil>
    result<sub_interpreter> start_sub() noexcept {
        static_assert(check<Settings>);
        return start_sub(sub_config(Settings));
    }
    PREFLIGHT_OUTLINE result<sub_interpreter> start_sub(const sub_config& settings) noexcept {
        if (!takes_changes() || Py_IsInitialized() == 0) return not_running();
        return sub_interpreter::start(*session_, settings);
    }

    /// Shuts down now, and says whether every undo worked and all output was delivered.
    result<> finalize() noexcept {
        if (session_ == nullptr) return {};
        return session_->stop();
    }

private:
    [[nodiscard]] bool takes_changes() const noexcept { return session_ != nullptr && session_->takes_changes(); }
    static failure not_running() noexcept {
        return fail("Python has begun to shut down, or has not finished starting.", "not-running");
    }

    detail::session* session_;
};

/// Joins a Python that other code has started. The result never finalizes it, and knows only what `sys` reports.
PREFLIGHT_OUTLINE inline result<interpreter> attach() noexcept {
    if (Py_IsInitialized() == 0)
        return fail("No Python is running in this process. Use cpython::start.", "not-running");
    const gil_lock gil; // for Py_GetVersion
    if (result<> outcome = detail::check_library(); !outcome) return std::move(outcome.error());
    auto* joined = new detail::session(config(python));
    joined->attach();
    return interpreter(joined);
}

} // namespace preflight::cpython
