// Starts Python once, in the way that the argument names, and prints how many microseconds that took.
#include <preflight/cpython.hpp>
#include <pybind11/embed.h>

#include <chrono>

namespace pf = preflight;
namespace cpy = preflight::cpython;

namespace {

/// The same settings as `embedded`, from a host that knows its prefix.
void by_hand(const char* prefix, bool imports_site, bool adds_path) {
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    Py_PreInitialize(&preconfig);
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = imports_site ? 1 : 0;
    PyConfig_SetBytesString(&config, &config.home, prefix);
    PyConfig_SetBytesString(&config, &config.executable, pf::concat({prefix, "/bin/python3"}).c_str());
    const PyStatus status = Py_InitializeFromConfig(&config);
    if (PyStatus_Exception(status) != 0) Py_ExitStatusException(status);
    PyConfig_Clear(&config);
    if (adds_path) PyList_Append(PySys_GetObject("path"), PyUnicode_FromString("/tmp"));
}

constexpr auto with_paths = cpy::embedded.with(pf::append<"extra_paths">("/tmp"));

} // namespace

int main(int /*argc*/, char** argv) {
    const std::string_view way = argv[1];
    const auto begin = std::chrono::steady_clock::now();
    const auto finish = [begin](bool has_started) {
        std::printf("%.1f\n",
                    std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - begin).count());
        std::fflush(stdout);
        std::_Exit(has_started ? 0 : 1);
    };
    if (way == "embedded") finish(cpy::start().has_value());
    if (way == "embedded_paths") finish(cpy::start<with_paths>().has_value());
    if (way == "lean") finish(cpy::start<cpy::lean>().has_value());
    if (way == "pybind11")
        pybind11::initialize_interpreter();
    else
        by_hand(argv[2], way != "c_no_site", way == "c_paths");
    finish(true);
}
