#pragma once

#include <preflight/cpython/embed/object.hpp>

// Running code as a program is run, without ever ending the host. The GIL must be held.
namespace preflight::cpython::detail {

inline constexpr int lost_output_status = 120;

/// False if something that was written could not be delivered.
PREFLIGHT_COLD inline bool flush_streams() noexcept {
    bool is_flushed = true;
    for (const char* key : {"stdout", "stderr"}) {
        const object stream = sys_attribute(key);
        if (!stream || stream.get() == Py_None || stream.attribute("closed").get() == Py_True) continue;
        PyErr_Clear();
        is_flushed = stream.call("flush") && is_flushed;
        PyErr_Clear();
    }
    return is_flushed;
}

/// The status that a SystemExit asks for. As in Python, a code that is not a number is a message.
PREFLIGHT_COLD inline int status_of_exit(const object& request) noexcept {
    const object code = request.attribute("code");
    int status = 0;
    if (code && PyLong_Check(code.get())) {
        status = static_cast<int>(PyLong_AsLong(code.get()));
    } else if (code && code.get() != Py_None) {
        PySys_FormatStderr("%S\n", code.get());
        status = 1;
    }
    PyErr_Clear();
    return status;
}

/// The exit status for the pending exception, if any, which goes to sys.excepthook. PyErr_Print could end the process.
/// With `shows_exit`, SystemExit is an exception like any other, as it is under -i.
PREFLIGHT_COLD inline int exit_status(bool shows_exit = false) noexcept {
    const object error = take_exception();
    if (!error) return 0;
    flush_streams(); // what the program printed comes first
    if (!shows_exit && PyErr_GivenExceptionMatches(error.get(), PyExc_SystemExit) != 0) return status_of_exit(error);
    const object traceback(PyException_GetTraceback(error.get()));
    PyObject* trail = traceback ? traceback.get() : Py_None;
    auto* type = reinterpret_cast<PyObject*>(Py_TYPE(error.get()));
    // For pdb.pm(), as PyErr_Print leaves them.
    PySys_SetObject("last_type", type);
    PySys_SetObject("last_value", error.get());
    PySys_SetObject("last_traceback", trail);
    if constexpr (PY_MINOR_VERSION >= 12) PySys_SetObject("last_exc", error.get());
    const object hook = sys_attribute("excepthook");
    if (PySys_Audit("sys.excepthook", "OOOO", hook ? hook.get() : Py_None, type, error.get(), trail) != 0 || !hook ||
        !object(PyObject_CallFunctionObjArgs(hook.get(), type, error.get(), trail, nullptr))) {
        const object second = take_exception();
        if (second && PyErr_GivenExceptionMatches(second.get(), PyExc_SystemExit) != 0) return status_of_exit(second);
        if (second) {
            PyErr_Display(reinterpret_cast<PyObject*>(Py_TYPE(second.get())), second.get(), nullptr);
            PySys_WriteStderr("\nThat came from sys.excepthook, which had been given:\n");
        }
        PyErr_Display(type, error.get(), trail);
    }
    return PyErr_GivenExceptionMatches(error.get(), PyExc_KeyboardInterrupt) != 0 ? 130 : 1;
}

/// Flushes, and gives the python command's status for lost output if that fails.
inline int flushed(int status) noexcept { return flush_streams() ? status : lost_output_status; }

/// Before 3.13, `threading` takes the thread state that first imports it for the main thread's. If that is a passing
/// one, the interpreter's end waits for no thread.
inline void claim_main_thread() noexcept {
    if (!import("threading")) PyErr_Clear();
}

/// Runs UTF-8 source in `__main__`, flushes, and gives the exit status.
PREFLIGHT_COLD inline int execute(std::string_view source) noexcept {
    PyObject* main = PyImport_AddModule("__main__");
    if (contains(source, '\0')) {
        PyErr_SetString(PyExc_SyntaxError, "source code cannot contain a NUL character");
    } else if (main != nullptr) {
        PyObject* globals = PyModule_GetDict(main);
        const object outcome(
            call_or_park(PyRun_StringFlags, text(source).c_str(), Py_file_input, globals, globals, nullptr));
    }
    return flushed(exit_status());
}

} // namespace preflight::cpython::detail
