// Runs each plug-in on a thread and in a sub-interpreter of its own: plugin_host FOLDER MODULE...
#include <preflight/cpython.hpp>

#include <atomic>
#include <thread>
#include <vector>

namespace pf = preflight;
namespace cpy = preflight::cpython;

namespace {

PyObject* host_log(PyObject* /*module*/, PyObject* message) {
    const char* line = PyUnicode_AsUTF8(message);
    if (line == nullptr) return nullptr;
    std::printf("[plug-in] %s\n", line);
    Py_RETURN_NONE;
}

PyObject* make_host_module() {
    static PyMethodDef methods[] = {{"log", host_log, METH_O, "Prints a line."}, {}};
    static PyModuleDef_Slot abilities[] = {
#if PY_VERSION_HEX >= 0x030C0000
        {Py_mod_multiple_interpreters, Py_MOD_PER_INTERPRETER_GIL_SUPPORTED},
#endif
#if PY_VERSION_HEX >= 0x030D0000
        {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
        {}};
    static PyModuleDef definition{
        PyModuleDef_HEAD_INIT, "host", nullptr, 0, methods, abilities, nullptr, nullptr, nullptr};
    return PyModuleDef_Init(&definition);
}

constexpr auto config = cpy::embedded.with(pf::set<"release_gil">(true));

#if PY_VERSION_HEX >= 0x030C0000
constexpr auto plugin_config = cpy::own_gil;
#else
constexpr auto plugin_config = cpy::shared_gil;
#endif

bool run_plugin(cpy::interpreter& python, const char* module) {
    auto sub = python.start_sub<plugin_config>();
    if (!sub) return sub.error().report() == 0;
    const auto inside = sub->enter();
    PyObject* plugin = PyImport_ImportModule(module);
    if (plugin == nullptr) PyErr_WriteUnraisable(nullptr);
    Py_XDECREF(plugin);
    return plugin != nullptr;
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 3) return pf::fail("Usage: plugin_host FOLDER MODULE...").report();
    auto python = cpy::start<config>(pf::append<"extra_paths">(argv[1]), cpy::builtin_module<"host">(make_host_module));
    if (!python) return python.error().report();

    std::atomic<int> failures = 0;
    std::vector<std::thread> threads;
    for (int i = 2; i < argc; ++i) threads.emplace_back([&, i] { failures += run_plugin(*python, argv[i]) ? 0 : 1; });
    for (std::thread& each : threads) each.join();
    return failures == 0 ? 0 : 1;
}
