#pragma once

#include <preflight/cpython/embed/session.hpp>
#include <preflight/cpython/model/sub_interpreter.hpp>

namespace preflight::cpython {

namespace detail {

/// Sets aside whatever the calling thread has of the main interpreter, for a scope.
class outside_main {
public:
    outside_main() noexcept : is_known_(PyGILState_GetThisThreadState() != nullptr) {
        if (!is_known_) return;
        gil_ = PyGILState_Ensure();
        saved_ = PyEval_SaveThread();
    }
    outside_main(const outside_main&) = delete;
    outside_main& operator=(const outside_main&) = delete;
    ~outside_main() {
        if (!is_known_) return;
        PyEval_RestoreThread(saved_);
        PyGILState_Release(gil_);
    }

private:
    bool is_known_;
    PyGILState_STATE gil_ = PyGILState_LOCKED;
    PyThreadState* saved_ = nullptr;
};

class sub_state final : public dependant {
public:
    explicit sub_state(session& owner) noexcept : owner_(&owner) {}

    [[nodiscard]] bool is_running() const noexcept { return first_ != nullptr; }

    PREFLIGHT_COLD result<> start(const store& values) noexcept {
        const gil_lock gil;
        PyThreadState* main = PyThreadState_Get();
        const trace& found = owner_->diagnosis.predicted.trace;
        if (result<> outcome = create(values, found.hides_launcher); !outcome) return outcome;
        if (found.lacks_executable) blank_executable();
        first_thread_ = PyThread_get_thread_ident();
        PyEval_SaveThread();
        PyEval_RestoreThread(main);
        change_dependants(true);
        return {};
    }

    /// Makes a thread state of this interpreter current. The thread that made the interpreter keeps its first one,
    /// which `threading` takes for the main thread's.
    PyThreadState* enter() noexcept {
        const bool is_first = PyThread_get_thread_ident() == first_thread_;
        PyThreadState* state = is_first ? first_ : PyThreadState_New(PyThreadState_GetInterpreter(first_));
        PyEval_RestoreThread(state);
        return state;
    }
    void leave(PyThreadState* state) noexcept {
        if (state == first_) {
            PyEval_SaveThread();
            if constexpr (PY_MINOR_VERSION == 11) return;
            // PyGILState_Ensure would now choose this interpreter. Deleting a thread state makes it forget that.
            state = PyThreadState_New(PyThreadState_GetInterpreter(first_));
            PyEval_RestoreThread(state);
        }
        PyThreadState_Clear(state);
        PyThreadState_DeleteCurrent();
    }

    PREFLIGHT_COLD void end() noexcept override {
        if (first_ == nullptr) return;
        change_dependants(false);
        const gil_lock gil;
        PyThreadState* main = PyEval_SaveThread();
        PyThreadState* state = enter();
        if (has_daemon_thread(state)) {
            flush_streams();
            leave(state);
            PyEval_RestoreThread(main);
            owner_->has_stuck_dependant = true;
            first_ = nullptr;
            return;
        }
        if (state != first_) {
            PyThreadState_Clear(first_);
            PyThreadState_Delete(first_);
        }
        flush_streams();
        Py_EndInterpreter(state);
        first_ = nullptr;
        if constexpr (PY_MINOR_VERSION == 11)
            PyThreadState_Swap(main); // the GIL is still held
        else
            PyEval_RestoreThread(main);
    }

private:
    [[nodiscard]] long count_other_threads(PyThreadState* current) const noexcept {
        long count = 0;
        PyThreadState* each = PyInterpreterState_ThreadHead(PyThreadState_GetInterpreter(current));
        for (; each != nullptr; each = PyThreadState_Next(each)) count += each != current && each != first_ ? 1 : 0;
        return count;
    }

    /// Whether the current interpreter has a thread that its end would not wait for, at which CPython aborts.
    /// One that is just finishing looks the same, so it is given a fifth of a second.
    PREFLIGHT_COLD bool has_daemon_thread(PyThreadState* current) const noexcept {
        if (Py_Version >= 0x030E0800) return false; // the first release that was seen to end such threads itself
        constexpr const char* count_awaited =
            "__import__('time').sleep(0.005) or sum(not each.daemon and each is not threading.main_thread() "
            "for threading in [__import__('threading')] for each in threading.enumerate())";
        for (int round = 0; round < 40; ++round) {
            if (count_other_threads(current) == 0) return false;
            const object names(PyDict_New());
            const object awaited(PyRun_StringFlags(count_awaited, Py_eval_input, names.get(), names.get(), nullptr));
            PyErr_Clear();
            if (awaited && count_other_threads(current) <= PyLong_AsLong(awaited.get())) return false;
        }
        return true;
    }

    result<> create([[maybe_unused]] const store& values, bool hides_launcher) noexcept {
        const launcher_variables hidden(hides_launcher);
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

    void change_dependants(bool adds) noexcept {
        while (!owner_->dependants_lock.try_take()) {
        }
        list<dependant*> kept;
        for (dependant* each : owner_->dependants)
            if (each != this) kept.push_back(each);
        if (adds) kept.push_back(this);
        owner_->dependants = std::move(kept);
        owner_->dependants_lock.release();
    }

    session* owner_;
    PyThreadState* first_ = nullptr;
    unsigned long first_thread_ = 0;
};

} // namespace detail

/// A sub-interpreter. It ends when it is destroyed, or just before the main interpreter does.
class sub_interpreter {
public:
    /// While it lives, the calling thread is in the sub-interpreter and may use the C API. Scopes do not nest.
    class scope {
    public:
        explicit scope(detail::sub_state& state) noexcept : state_(&state), thread_(state.enter()) {}
        scope(const scope&) = delete;
        scope& operator=(const scope&) = delete;
        ~scope() { state_->leave(thread_); }

    private:
        detail::outside_main outside_;
        detail::sub_state* state_;
        PyThreadState* thread_;
    };

    PREFLIGHT_COLD static result<sub_interpreter> start(detail::session& owner, const sub_config& settings) noexcept {
        if (list<problem> found = problems(settings); has_errors(found)) return failure{std::move(found)};
        sub_interpreter made(new detail::sub_state(owner));
        if (result<> outcome = made.state_->start(settings.values()); !outcome) return std::move(outcome.error());
        return made;
    }

    sub_interpreter(sub_interpreter&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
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
