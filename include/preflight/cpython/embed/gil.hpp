#pragma once

#include <preflight/cpython/embed/python.hpp>

namespace preflight::cpython {

namespace detail {

/// Puts the calling thread in an interpreter for a scope, with its GIL, and then back wherever it was.
class visit {
public:
    /// `kept` is a thread state of `target` that belongs to this thread, if there is one.
    PREFLIGHT_OUTLINE visit(PyInterpreterState* target, PyThreadState* kept) noexcept {
        if (target == nullptr) return;
        PyThreadState* known = PyGILState_GetThisThreadState();
        // On 3.11, PyGILState does not follow a thread from one interpreter to another.
        const bool is_lost = PY_MINOR_VERSION == 11 && innermost_ != nullptr && innermost_->entered_ != known;
        const bool leads_there = !is_lost && (known != nullptr ? known->interp : PyInterpreterState_Main()) == target;
        ensures_ = leads_there || (!is_lost && known != nullptr);
        if (ensures_) gil_ = PyGILState_Ensure();
        if (leads_there) return;

        if (ensures_ || is_lost) left_ = PyEval_SaveThread();
        outer_ = exchanged(innermost_, this);
        for (const visit* each = outer_; each != nullptr; each = each->outer_)
            if (each->left_ != nullptr && each->left_->interp == target) kept = each->left_;
        is_temporary_ = kept == nullptr;
        entered_ = is_temporary_ ? PyThreadState_New(target) : kept;
        PyEval_RestoreThread(entered_);
    }
    visit(const visit&) = delete;
    visit& operator=(const visit&) = delete;
    PREFLIGHT_OUTLINE ~visit() {
        if (entered_ != nullptr) go_back();
        // Python may have been finalized in this scope.
        if (ensures_ && PyGILState_GetThisThreadState() != nullptr) PyGILState_Release(gil_);
    }

private:
    PREFLIGHT_INLINE void go_back() noexcept {
        innermost_ = outer_;
        if (!is_temporary_) PyEval_SaveThread();
        if (!is_temporary_ && left_ == nullptr) {
            // PyGILState_Ensure would now choose this interpreter. Deleting a thread state makes it forget that.
            entered_ = PyThreadState_New(entered_->interp);
            PyEval_RestoreThread(entered_);
            is_temporary_ = true;
        }
        if (is_temporary_) {
            PyThreadState_Clear(entered_);
            PyThreadState_DeleteCurrent();
        }
        if (left_ != nullptr) PyEval_RestoreThread(left_);
    }

    static inline thread_local const visit* innermost_ = nullptr; ///< of those that changed the interpreter
    const visit* outer_ = nullptr;
    PyThreadState* left_ = nullptr;
    PyThreadState* entered_ = nullptr;
    PyGILState_STATE gil_ = PyGILState_LOCKED;
    bool ensures_ = false;
    bool is_temporary_ = false;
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
