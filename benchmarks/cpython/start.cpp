// Starts Python once, in the way that the argument names, and prints how many microseconds that took.
#include <preflight/cpython.hpp>
#include <pybind11/embed.h>

#include <chrono>
#include <string>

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
    if (adds_path) {
        // Up front, so that site and sub-interpreters see it, as they see extra_paths.
        const std::string minor = std::to_string(PY_MINOR_VERSION);
        const std::string stdlib = prefix + ("/lib/python3." + minor);
        for (const std::string& path :
             {prefix + ("/lib/python3" + minor + ".zip"), stdlib, stdlib + "/lib-dynload", std::string("/tmp")})
            PyWideStringList_Append(&config.module_search_paths, std::wstring(path.begin(), path.end()).c_str());
        config.module_search_paths_set = 1;
    }
    const PyStatus status = Py_InitializeFromConfig(&config);
    if (PyStatus_Exception(status) != 0) Py_ExitStatusException(status);
    PyConfig_Clear(&config);
}

constexpr auto with_paths = cpy::embedded.with(pf::append<"extra_paths">("/tmp"));
constexpr auto with_huge_pages = cpy::lean.with(pf::set<"huge_pages">(true));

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
    if (way == "lean_huge") finish(cpy::start<with_huge_pages>().has_value());
    if (way == "pybind11")
        pybind11::initialize_interpreter();
    else
        by_hand(argv[2], way != "c_no_site", way == "c_paths");
    finish(true);
}
