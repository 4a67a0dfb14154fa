#pragma once

// For tests that need a host of their own. Python can fail only once in a process, so test_hosts.py runs each in a new
// one.
#include <preflight/cpython.hpp>

#include "../../support/check.hpp"

#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

namespace cpy = preflight::cpython;

inline PyObject* make_host_module() {
    static PyModuleDef definition{
        PyModuleDef_HEAD_INIT, "host", "from the host", 0, nullptr, nullptr, nullptr, nullptr, nullptr};
    return PyModuleDef_Init(&definition);
}

/// Whether an expression is true. Assertions are no use, since some tests optimize.
template <class Interpreter>
bool holds(Interpreter& python, const std::string& expression) {
    return python.run("import sys, os\nsys.exit(0 if " + expression + " else 1)") == 0;
}

inline std::filesystem::path scratch() { return std::filesystem::current_path(); }

inline constexpr auto core_only = cpy::embedded.with(pf::set<"_init_main">(false));
inline constexpr auto released = cpy::embedded.with(pf::set<"release_gil">(true));
