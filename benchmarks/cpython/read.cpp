// The read pass beside PyConfig_Read, each on a filled configuration, and how the passes scale.
#include <preflight/cpython.hpp>

#include "timing.hpp"

#include <cstdlib>
#include <string>
#include <vector>

namespace pf = preflight;
namespace cpy = preflight::cpython;

namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void compare_with_cpython(const char* ours, const char* theirs, std::vector<const char*> argv) {
    constexpr int batches = 20000;
    constexpr int calls = 4;
    PyConfig raw[calls];
    measure(
        theirs, batches, calls,
        [&] {
            for (PyConfig& each : raw) {
                PyConfig_InitPythonConfig(&each);
                PyConfig_SetBytesArgv(&each, static_cast<int>(argv.size()), const_cast<char**>(argv.data()));
            }
        },
        [&](int i) { require(PyStatus_Exception(PyConfig_Read(&raw[i])) == 0 && raw[i].optimization_level == 2); },
        [&] {
            for (PyConfig& each : raw) PyConfig_Clear(&each);
        });

    std::vector<cpy::config> configs;
    std::vector<pf::result<cpy::resolution>> results;
    results.reserve(calls);
    measure(
        ours, batches, calls, [&] { configs.assign(calls, cpy::config(cpy::python).set<"argv">(argv)); },
        [&](int i) {
            results.push_back(
                cpy::resolve(std::move(configs[i]), cpy::this_machine(), cpy::header_target, cpy::read_passes));
            require(results.back() && results.back()->get<"optimization_level">() == 2);
        },
        [&] { results.clear(); });
}

void scale(int size) {
    constexpr cpy::target posix{.version = {3, 14}};
    const auto named = [size](const char* what) { return what + std::to_string(size); };
    cpy::config many_arguments(cpy::python, posix);
    cpy::config many_paths(cpy::embedded, posix);
    cpy::machine machine;
    cpy::machine many_variables;
    std::string joined;
    machine.library("/py/lib/libpython.so");
    for (const char* module : {"os", "encodings/__init__", "encodings/aliases", "encodings/utf_8"})
        machine.file(pf::concat({"/py/lib/python3.14/", module, ".py"}));
    many_arguments.append<"argv">("python");
    for (int i = 0; i < size; ++i) {
        const std::string path = "/plugins/" + std::to_string(i);
        many_arguments.append<"argv">("-Wignore:" + path, "-Xmine" + path);
        many_paths.append<"extra_paths">(path);
        machine.directory(path);
        many_variables.env("VARIABLE" + std::to_string(i), path);
        joined += path + ':';
    }
    many_variables.env("PYTHONPATH", joined);
    const int calls = 20000 / size;
    measure(named("arguments").c_str(), calls,
            [&] { require(cpy::resolve(many_arguments, machine, posix).has_value()); });
    measure(named("variables_and_paths").c_str(), calls,
            [&] { require(cpy::resolve(cpy::python, many_variables, posix).has_value()); });
    measure(named("diagnosis").c_str(), calls,
            [&] { require(!pf::has_errors(cpy::diagnose(many_paths, machine, posix))); });
    measure(named("report").c_str(), calls,
            [&] { require(!cpy::to_text(cpy::explain(many_paths, machine, posix)).empty()); });
}

} // namespace

int main() {
    compare_with_cpython("read", "PyConfig_Read",
                         {"python", "-OO", "-B", "-s", "-W", "error", "-X", "faulthandler", "-X", "tracemalloc=5", "-m",
                          "app", "argument"});
    compare_with_cpython("read_short", "PyConfig_Read_short", {"python", "-OO"});
    scale(100);
    scale(1000);
}
