#pragma once

#include <preflight/cpython/embed/process.hpp>

namespace preflight::cpython {

namespace detail {

/// The calling thread's move from one interpreter to another.
struct excursion {
    static inline thread_local const excursion* innermost = nullptr;
    const excursion* outer = nullptr;
    PyThreadState* left = nullptr;
    PyThreadState* entered = nullptr;
};

/// Notes, for a scope, that CPython is taking this thread into a sub-interpreter, in order to start or end it.
class escorted {
public:
    explicit escorted(PyThreadState* left) noexcept : move_{excursion::innermost, left} {
        excursion::innermost = &move_;
    }
    escorted(const escorted&) = delete;
    escorted& operator=(const escorted&) = delete;
    ~escorted() { excursion::innermost = move_.outer; }

private:
    excursion move_;
};

/// Puts the calling thread in an interpreter for a scope, with its GIL, and then back wherever it was.
class visit {
public:
    /// `kept` is a thread state of `target` that belongs to this thread, if there is one.
    PREFLIGHT_OUTLINE visit(PyInterpreterState* target, PyThreadState* kept) noexcept {
        if (target == nullptr || (Py_IsInitialized() == 0 && !is_reachable())) return;
        PyThreadState* known = PyGILState_GetThisThreadState();
        // On 3.11, PyGILState does not follow a thread from one interpreter to another.
        const bool is_lost =
            PY_MINOR_VERSION == 11 && excursion::innermost != nullptr && excursion::innermost->entered != known;
        if (is_lost && PyInterpreterState_Get() == target) return;
        const bool leads_there = !is_lost && (known != nullptr ? known->interp : PyInterpreterState_Main()) == target;
        ensures_ = leads_there || (!is_lost && known != nullptr);
        if (ensures_) gil_ = call_or_park(PyGILState_Ensure);
        if (!leads_there) go(target, kept, ensures_ || is_lost);
        was_initialized_ = Py_IsInitialized() != 0;
        finalizations_ = history.finalizations;
    }
    visit(const visit&) = delete;
    visit& operator=(const visit&) = delete;
    PREFLIGHT_OUTLINE ~visit() {
        if (move_.entered != nullptr) excursion::innermost = move_.outer;
        if (!ensures_ && move_.entered == nullptr) return;
        // Python was finalized in this scope, or is ending this thread.
        if ((was_initialized_ && Py_IsInitialized() == 0) || finalizations_ != history.finalizations) return;
        if (move_.entered != nullptr) go_back();
        if (ensures_) PyGILState_Release(gil_);
    }

private:
    /// For a Python that is starting or ending. CPython parks the threads that ask for the GIL once atexit is through,
    /// but late in the teardown they would crash first, on freed states. So they are parked here.
    PREFLIGHT_INLINE static bool is_reachable() noexcept {
        history.lock.take();
        const unsigned long finalizer = history.finalizer;
        history.lock.release();
        if (finalizer != 0 && finalizer != PyThread_get_thread_ident()) system::park();
        return PyInterpreterState_Main() != nullptr;
    }

    PREFLIGHT_INLINE static void resume(PyThreadState* state) noexcept {
        call_or_park([state] { return PyEval_RestoreThread(state), 0; });
    }

    PREFLIGHT_INLINE void go(PyInterpreterState* target, PyThreadState* kept, bool holds_gil) noexcept {
        if (holds_gil) move_.left = PyEval_SaveThread();
        move_.outer = exchanged(excursion::innermost, &move_);
        for (const excursion* each = move_.outer; each != nullptr; each = each->outer)
            if (each->left != nullptr && each->left->interp == target) kept = each->left;
        is_temporary_ = kept == nullptr;
        move_.entered = is_temporary_ ? PyThreadState_New(target) : kept;
        resume(move_.entered);
    }

    PREFLIGHT_INLINE void go_back() noexcept {
        if (!is_temporary_) PyEval_SaveThread();
        if (!is_temporary_ && move_.left == nullptr) {
            // PyGILState_Ensure would now choose this interpreter. Deleting a thread state makes it forget that.
            move_.entered = PyThreadState_New(move_.entered->interp);
            resume(move_.entered);
            is_temporary_ = true;
        }
        if (is_temporary_) {
            PyThreadState_Clear(move_.entered);
            PyThreadState_DeleteCurrent();
        }
        if (move_.left != nullptr) resume(move_.left);
    }

    excursion move_;
    unsigned finalizations_ = 0;
    PyGILState_STATE gil_ = PyGILState_LOCKED;
    bool ensures_ = false;
    bool is_temporary_ = false;
    bool was_initialized_ = false;
};

} // namespace detail

/// Holds the main interpreter's GIL for a scope, on any thread and from inside any interpreter. While no Python is
/// running it does nothing.
class gil_lock {
public:
    gil_lock() noexcept : visit_(PyInterpreterState_Main(), nullptr) {}

private:
    detail::visit visit_;
};

} // namespace preflight::cpython
