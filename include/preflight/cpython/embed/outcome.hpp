#pragma once

#include <preflight/core/result.hpp>
#include <preflight/cpython/embed/object.hpp>
#include <preflight/cpython/model/stages.hpp>

// From libpython's ways of failing to a `result`.
namespace preflight::cpython::detail {

/// A failure inside libpython, with the pending exception and the stage that the status points at.
PREFLIGHT_COLD inline result<> outcome_of(const PyStatus& status, bool may_have_exception = false) noexcept {
    if (PyStatus_Exception(status) == 0) return {};
    if (PyStatus_IsExit(status) != 0) return failure{.exit_code = status.exitcode, .is_exit = true};
    const text words =
        concat({status.func == nullptr ? "" : status.func, status.func == nullptr ? "" : ": ", status.err_msg});
    text exception;
    if (may_have_exception && PyGILState_GetThisThreadState() != nullptr) exception = take_exception_text();
    failure error = fail(format("{}{}{}", {words, exception.empty() ? "." : ". ", exception}), "libpython");
    for (std::size_t i = 0; may_have_exception && i < stage_count; ++i) {
        if (stage_rows.items[i].failure_words == nullptr) continue;
        for (pieces word(stage_rows.items[i].failure_words, ' '); word.next();)
            if (contains(words, *word)) error.stage = own_shape.names[i];
    }
    return error;
}

PREFLIGHT_COLD inline result<> python_failure(const char* doing) noexcept {
    return fail(format("{}: {}", {doing, take_exception_text()}), "libpython");
}

} // namespace preflight::cpython::detail
