#pragma once

// The one place that includes Python.h, and the target that it describes.
#ifndef PY_SSIZE_T_CLEAN
#define PY_SSIZE_T_CLEAN
#endif
#pragma push_macro("slots") // Qt defines it, and Python.h has a member of that name
#undef slots
#include <Python.h>
#pragma pop_macro("slots")

#include <preflight/cpython/model/target.hpp>

#if PY_VERSION_HEX < 0x030B0000 || PY_VERSION_HEX >= 0x03100000
#include "preflight supports CPython 3.11 to 3.15, and this Python.h is of another version"
#elif defined(Py_LIMITED_API)
#include "preflight needs PyConfig, which the limited API lacks: compile this file without Py_LIMITED_API"
#endif

#if defined(__APPLE__)
#include <TargetConditionals.h>
#endif

// These belong to the stable ABI, so every libpython has them, but later headers no longer declare them.
extern "C" {
#if PY_VERSION_HEX >= 0x030D0000
PyAPI_FUNC(void) Py_SetPath(const wchar_t*);
#endif
#if PY_VERSION_HEX >= 0x030F0000
PyAPI_FUNC(wchar_t*) Py_GetPath(void);
PyAPI_FUNC(wchar_t*) Py_GetPrefix(void);
PyAPI_FUNC(wchar_t*) Py_GetProgramName(void);
PyAPI_FUNC(wchar_t*) Py_GetPythonHome(void);
#endif
}

namespace preflight::cpython {

/// The CPython of Python.h. `this_target()` adds what was compiled into the loaded libpython.
inline constexpr target header_target = [] {
    target facts{.version = {PY_MAJOR_VERSION, PY_MINOR_VERSION, PY_MICRO_VERSION}};
    facts.build.is_known = false;
#if defined(_WIN32)
    facts.os = os::windows;
    facts.build.is_known = true; // it has no prefix
    facts.build.vpath = "..\\..";
    facts.build.exe_suffix = ".exe";
#elif defined(__ANDROID__)
    facts.os = os::android;
#elif defined(__APPLE__)
    facts.os = TARGET_OS_IPHONE ? os::ios : os::macos;
#endif
#if defined(WITH_NEXT_FRAMEWORK)
    facts.build.framework = true;
#endif
#if defined(Py_GIL_DISABLED)
    facts.free_threaded = true;
#endif
#if defined(Py_DEBUG)
    facts.debug = true;
#endif
#if defined(Py_STATS)
    facts.stats = true;
#endif
    return facts;
}();

} // namespace preflight::cpython

template <>
struct preflight::default_variant<preflight::cpython::target> {
    static constexpr variant value = cpython::header_target;
};
