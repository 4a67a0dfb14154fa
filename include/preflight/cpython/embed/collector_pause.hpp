#pragma once

#include <preflight/cpython/embed/arenas.hpp>
#include <preflight/cpython/embed/object.hpp>
#include <preflight/cpython/model/exposure.hpp>

namespace preflight::cpython::detail {

/// Keeps the garbage collector off the interpreter that starts in this scope, nearly all of which lives until shutdown.
class collector_pause {
public:
    /// It does nothing where the start may import somebody's module, which is to find the collector as usual.
    PREFLIGHT_COLD collector_pause(bool is_wanted, const store& values) noexcept
        : hook_(is_wanted && !header_target.free_threaded && !imports_others(values)) {}
    collector_pause(const collector_pause&) = delete;
    collector_pause& operator=(const collector_pause&) = delete;
    PREFLIGHT_COLD ~collector_pause() {
        if (!exchanged(is_paused_, false) || !holds_gil()) return;
        if (Py_IsInitialized() != 0) {
            // Together these move everything to the oldest generation, or the work would only be put off.
            const object collector = import("gc");
            if (collector.call("freeze")) collector.call("unfreeze");
            if (collector) PyDict_DelItemString(PyImport_GetModuleDict(), "gc"); // no plain start has it
            PyErr_Clear();
        }
        PyGC_Enable();
    }

    /// The first collection comes before the core is up. This is the only call to a host ahead of it.
    static void* supply(void* context, std::size_t size) noexcept {
        if (holds_gil()) {
            arena_hook<collector_pause>::remove();
            is_paused_ = PyGC_Disable() != 0;
        }
        return arena_hook<collector_pause>::replaced.alloc(context, size);
    }

private:
    /// A warning filter can name a category in any module.
    static bool imports_others(const store& values) noexcept {
        for (const text& filter : values[field_id("warnoptions").position].items)
            if (contains(filter, '.')) return true;
        return header_target.debug && !values[field_id("run_presite").position].is_unset;
    }
    static bool holds_gil() noexcept { return PyGILState_GetThisThreadState() != nullptr && PyGILState_Check() != 0; }

    static inline bool is_paused_ = false;
    arena_hook<collector_pause> hook_;
};

} // namespace preflight::cpython::detail
