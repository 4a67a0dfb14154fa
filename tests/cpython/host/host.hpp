#pragma once

// For tests that need a host of their own. Python can fail only once in a process, so test_hosts.py runs each in a new
// one.
#include <preflight/cpython.hpp>

#include "../../support/check.hpp"

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <thread>

namespace cpy = preflight::cpython;

inline PyObject* make_host_module() {
    static PyModuleDef definition{
        PyModuleDef_HEAD_INIT, "host", "from the host", 0, nullptr, nullptr, nullptr, nullptr, nullptr};
    return PyModuleDef_Init(&definition);
}

/// What Python calls as `host.call()`.
inline std::function<void()> callback;

inline PyObject* make_calling_module() {
    constexpr PyCFunction call = [](PyObject* /*module*/, PyObject* /*none*/) {
        callback();
        return Py_NewRef(Py_None);
    };
    static PyMethodDef methods[] = {{"call", call, METH_NOARGS, nullptr}, {}};
    static PyModuleDef definition{
        PyModuleDef_HEAD_INIT, "host", nullptr, 0, methods, nullptr, nullptr, nullptr, nullptr};
    return PyModuleDef_Init(&definition);
}
inline constexpr auto calling_module = cpy::builtin_module<"host">(make_calling_module);

/// Whether an expression is true. Assertions are no use, since some tests optimize.
template <class Interpreter>
bool holds(Interpreter& python, const std::string& expression) {
    return python.run("import sys, os\nsys.exit(0 if " + expression + " else 1)") == 0;
}

inline std::filesystem::path scratch() { return std::filesystem::current_path(); }

inline constexpr auto core_only = cpy::embedded.with(pf::set<"_init_main">(false));
inline constexpr auto released = cpy::embedded.with(pf::set<"release_gil">(true));
