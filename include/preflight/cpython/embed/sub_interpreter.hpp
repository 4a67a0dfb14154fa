#pragma once

#include <preflight/cpython/embed/session.hpp>
#include <preflight/cpython/model/sub_interpreter.hpp>

namespace preflight::cpython {

namespace detail {

class sub_state final : public dependant {
public:
    [[nodiscard]] bool is_running() const noexcept { return first_ != nullptr; }
    [[nodiscard]] PyInterpreterState* interpreter() const noexcept { return first_->interp; }
    /// The thread that made the interpreter keeps its first state, which `threading` takes for the main thread's.
    [[nodiscard]] PyThreadState* kept_state() const noexcept {
        return PyThread_get_thread_ident() == first_thread_ ? first_ : nullptr;
    }

    PREFLIGHT_COLD result<> start(const session& maker, const store& values) noexcept {
        const gil_lock gil;
        PyThreadState* main = PyThreadState_Get();
        const escorted away(main);
        const resolution& predicted = maker.diagnosis.predicted;
        if (!maker.is_attached() && !finds_encodings(predicted)) {
            return fail(format("A sub-interpreter cannot start: the package encodings is nowhere in {}. Put it back.",
                               {predicted.values().show(field_id("module_search_paths").position)}),
                        "stdlib-missing");
        }
        hidden_variables hidden;
        if (predicted.trace.hides_launcher) hidden.hide_launcher();
        if (result<> outcome = create(values); !outcome) return outcome;
        hidden.show_to_python();
        if (predicted.trace.lacks_executable) blank_executable();
        if (PY_MINOR_VERSION < 13) claim_main_thread();
        first_thread_ = PyThread_get_thread_ident();
        PyEval_SaveThread();
        PyEval_RestoreThread(main);
        owner = &maker;
        history.lock.take();
        next = exchanged(history.dependants, this);
        history.lock.release();
        return {};
    }

    PREFLIGHT_COLD void end() noexcept override {
        if (owner == nullptr) return;
        history.lock.take();
        owner = nullptr;
        dependant** link = &history.dependants;
        while (*link != this) link = &(*link)->next;
        *link = next;
        history.lock.release();

        const gil_lock gil;
        if (Py_IsInitialized() == 0) { // other code has finalized Python
            first_ = nullptr;
            return;
        }
        PyThreadState* main = PyEval_SaveThread();
        const escorted away(main);
        PyThreadState* state = kept_state() != nullptr ? first_ : PyThreadState_New(interpreter());
        PyEval_RestoreThread(state);
        if (state != first_) {
            PyThreadState_Clear(first_);
            PyThreadState_Delete(exchanged(first_, state));
            first_thread_ = PyThread_get_thread_ident();
        }
        const bool is_stuck = keeps_daemon_thread(state);
        const bool is_fragile = has_fragile_modules();
        flush_streams();
        if (is_stuck)
            PyEval_SaveThread();
        else
            Py_EndInterpreter(state);
        first_ = nullptr;
        if (PY_MINOR_VERSION == 11 && !is_stuck)
            PyThreadState_Swap(main); // the GIL is still held
        else
            PyEval_RestoreThread(main);
        if (is_stuck) history.has_stuck_dependant = true;
        if (is_fragile) history.has_fragile_modules = true;
    }

private:
    /// The search path may have changed since the start, and 3.11 ends the process if a sub-interpreter fails.
    PREFLIGHT_COLD static bool finds_encodings(const resolution& predicted) noexcept {
        if (PY_MINOR_VERSION > 11) return true;
        const this_machine outside;
        resolving state(config(predicted), outside, header_target);
        state.trace().startup_paths = state["module_search_paths"].items;
        return import_search(state).find("encodings/__init__").status != finding::missing;
    }

    /// Whether the current interpreter has a thread that its end would not wait for, at which CPython aborts.
    /// Other threads and atexit may yet start one, so they come first. One that is just finishing looks the same, so it
    /// is given a fifth of a second.
    PREFLIGHT_COLD static bool keeps_daemon_thread(PyThreadState* current) noexcept {
        if (Py_Version >= 0x030E0700) return false; // the first release that was seen to end such threads itself
        constexpr const char* wind_down = "import atexit, sys\n"
                                          "if threading := sys.modules.get('threading'):\n"
                                          "    threading._shutdown, wait = int, threading._shutdown\n"
                                          "    wait()\n"
                                          "atexit._run_exitfuncs()";
        const object names(PyDict_New());
        if (!object(PyRun_StringFlags(wind_down, Py_file_input, names.get(), names.get(), nullptr)))
            PyErr_WriteUnraisable(nullptr);
        const object pause(PyFloat_FromDouble(0.005));
        for (int round = 0; round < 40; ++round) {
            if (PyInterpreterState_ThreadHead(current->interp) == current && PyThreadState_Next(current) == nullptr)
                return false;
            import("time").call("sleep", pause.get());
            PyErr_Clear();
        }
        return true;
    }

    result<> create([[maybe_unused]] const store& values) noexcept {
#if PY_VERSION_HEX >= 0x030C0000
        PyInterpreterConfig settings{};
        write_numbers(values, offsets<PyInterpreterConfig, declare::sub_fields>.view(), &settings);
        if (result<> outcome = outcome_of(Py_NewInterpreterFromConfig(&first_, &settings)); !outcome) return outcome;
#else
        first_ = Py_NewInterpreter();
#endif
        if (first_ == nullptr) return fail("CPython could not make a sub-interpreter.", "libpython");
        return {};
    }

    PyThreadState* first_ = nullptr;
    unsigned long first_thread_ = 0;
};

} // namespace detail

/// A sub-interpreter. It ends when it is destroyed, or just before the main interpreter does.
class sub_interpreter {
public:
    /// While it lives, the calling thread is in the sub-interpreter and may use the C API.
    class scope {
    public:
        explicit scope(const detail::sub_state& state) noexcept : visit_(state.interpreter(), state.kept_state()) {}

    private:
        detail::visit visit_;
    };

    PREFLIGHT_COLD static result<sub_interpreter> start(const detail::session& owner,
                                                        const sub_config& settings) noexcept {
        if (list<problem> found = problems(settings); has_errors(found)) return failure{std::move(found)};
        sub_interpreter made(new detail::sub_state);
        if (result<> outcome = made.state_->start(owner, settings.values()); !outcome)
            return std::move(outcome.error());
        return made;
    }

    sub_interpreter(sub_interpreter&& other) noexcept : state_(exchanged(other.state_, nullptr)) {}
    sub_interpreter& operator=(sub_interpreter other) noexcept {
        std::swap(state_, other.state_);
        return *this;
    }
    ~sub_interpreter() {
        if (state_ != nullptr) state_->end();
        delete state_;
    }

    [[nodiscard]] bool is_running() const noexcept { return state_ != nullptr && state_->is_running(); }

    /// It must be running.
    [[nodiscard]] scope enter() noexcept { return scope(*state_); }

    /// As `interpreter::run`, from any thread. One that has ended runs nothing, and gives 1.
    PREFLIGHT_OUTLINE int run(std::string_view source) noexcept {
        if (!is_running()) return 1;
        const scope inside(*state_);
        return detail::execute(source);
    }

private:
    explicit sub_interpreter(detail::sub_state* state) noexcept : state_(state) {}

    detail::sub_state* state_;
};

} // namespace preflight::cpython
