#pragma once

#include <preflight/cpython/embed/latch.hpp>
#include <preflight/cpython/embed/object.hpp>
#include <preflight/cpython/embed/this_machine.hpp>
#include <preflight/cpython/model/resolution.hpp>

// What stands against a start in this process, whatever the machine is like.
namespace preflight::cpython::detail {

/// Something that has to end before the main interpreter does.
class dependant {
public:
    /// Called with the main interpreter's GIL. It takes itself out of `history.dependants`.
    virtual void end() noexcept = 0;

    const void* owner = nullptr; ///< the session that made it, which may only be attached
    dependant* next = nullptr;

protected:
    ~dependant() = default;
};

/// What earlier runs have left in libpython. Only the holder of `claim` touches the rest, unless a comment says so.
struct process_history {
    latch claim;
    latch lock;
    dependant* dependants = nullptr;  ///< the newest first; guarded by `lock`
    unsigned long finalizer = 0;      ///< the thread that is in Py_FinalizeEx; guarded by `lock`
    bool has_stuck_dependant = false; ///< one could not end, so neither can Python; guarded by the GIL
    unsigned finalizations = 0;       ///< read with the GIL
    bool has_run = false;
    bool is_broken = false;
    bool has_traced = false;
    bool has_fragile_modules = false;
    std::int64_t hash_seed = -1; ///< of the first run; -1 if it was random
    std::int64_t allocator = 0;
    std::int64_t digit_limit = -1; ///< the first that a run of 3.11 was given
};

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((visibility("default"))) // one for all the shared objects of a process
#endif
inline process_history history;

/// Whether the loaded libpython is the one that Python.h describes. With another, even PyConfig has another layout.
PREFLIGHT_COLD inline result<> check_library() noexcept {
    const std::string_view description = Py_GetVersion();
    const bool is_free_threaded = contains(description, "free-threading");
    const std::string_view minor = cut(cut(description, '.').after, '.').before;
    if (same(minor, to_text(PY_MINOR_VERSION)) && is_free_threaded == header_target.free_threaded) return {};
    return fail(format("This program was compiled for Python 3.{}{}, but has loaded 3.{}{} from {q}. Compile and link "
                       "against the same Python, and check the library search path.",
                       {to_text(PY_MINOR_VERSION), header_target.free_threaded ? "t" : "", minor,
                        is_free_threaded ? "t" : "", system::path_of_image(in_libpython()).value}),
                "library-mismatch");
}

/// Takes the right to start Python, for one thread at a time.
PREFLIGHT_COLD inline result<> claim_process() noexcept {
    const bool is_ours = history.claim.try_take();
    if (is_ours && history.is_broken) {
        history.claim.release();
        return fail(
            "An earlier start failed inside libpython, which cannot be started after that. Start a new process.",
            "failed-before");
    }
    if (is_ours && Py_IsInitialized() == 0) {
        result<> outcome = check_library(); // under the claim, since Py_GetVersion writes to a static buffer
        if (!outcome) history.claim.release();
        return outcome;
    }
    if (is_ours) history.claim.release();
    return fail("Python is already running or starting in this process. Use cpython::attach to join it, and "
                "reconfigure to change it.",
                "already-running");
}

constexpr std::int64_t seed_of(const store& values) noexcept {
    return is_on(values, "use_hash_seed") ? values[field_id("hash_seed").position].number : -1;
}

PREFLIGHT_COLD inline void check_process(resolving& r) noexcept {
    if (const char* fault = system::fault_of_streams(); *fault != '\0')
        r.report(severity::error, "bad-streams", "{}, which stops Python. Redirect it from a file or a pipe.", {fault});
    if (!history.has_run) return;
    if (seed_of(r.values()) != history.hash_seed) {
        r.report(r.on("use_hash_seed") ? severity::error : severity::warning, "restart-ignored",
                 "{} has no effect: a process keeps the hash seed of its first start. Give every start the same one.",
                 {r.shown(r.on("use_hash_seed") ? field_id("hash_seed") : field_id("use_hash_seed"))});
    }
    if (PY_MINOR_VERSION == 11 && !r["allocator"].is_unset && r["allocator"].number != history.allocator) {
        r.report(
            severity::error, "restart-unsafe",
            "{} is not the allocator of the first start, which can crash Python 3.11. Give every start the same one.",
            {r.shown("allocator")});
    }
    if (PY_MINOR_VERSION == 11 && history.has_traced && r.on("tracemalloc")) {
        r.report(severity::error, "restart-unsafe",
                 "{} cannot start twice in one process on Python 3.11. Leave it out.", {r.shown("tracemalloc")});
    }
    if (const cell& limit = r["int_max_str_digits"];
        PY_MINOR_VERSION == 11 && history.digit_limit >= 0 && limit.number != history.digit_limit) {
        r.report(
            limit.is_unset ? severity::warning : severity::error, "restart-ignored",
            "{} has no effect: Python 3.11 keeps the limit {} of an earlier start. Call sys.set_int_max_str_digits.",
            {r.shown("int_max_str_digits"), to_text(history.digit_limit)});
    }
    if (PY_MINOR_VERSION == 12 && history.has_fragile_modules) {
        r.report(severity::warning, "restart-unsafe",
                 "An earlier run imported ctypes, decimal or datetime, and importing them again can crash Python 3.12. "
                 "Keep one interpreter for the life of the process.",
                 {});
    }
}

/// Whether the current interpreter has a module whose second import, after a restart, can crash 3.12.
inline bool has_fragile_modules() noexcept {
    return PY_MINOR_VERSION == 12 && (is_imported("_ctypes") || is_imported("_decimal") || is_imported("_datetime"));
}

PREFLIGHT_COLD inline void note_finalizer(unsigned long thread) noexcept {
    history.lock.take();
    history.finalizer = thread;
    history.lock.release();
}

/// Call with the GIL, before finalizing.
inline void note_imports() noexcept {
    if (PY_MINOR_VERSION == 11 && is_imported("_tracemalloc")) history.has_traced = true;
    if (has_fragile_modules()) history.has_fragile_modules = true;
}

inline void note_start(const store& values) noexcept {
    if (exchanged(history.has_run, true)) return;
    history.hash_seed = seed_of(values);
    history.allocator = values[field_id("allocator").position].number;
}

} // namespace preflight::cpython::detail
