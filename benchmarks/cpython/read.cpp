// The read pass beside PyConfig_Read, each from its preset to a read configuration, and how the passes scale.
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
    const auto count = static_cast<int>(argv.size());
    measure(theirs, 2000, [&] {
        PyConfig config;
        PyConfig_InitPythonConfig(&config);
        PyConfig_SetBytesArgv(&config, count, const_cast<char**>(argv.data()));
        require(PyStatus_Exception(PyConfig_Read(&config)) == 0 && config.optimization_level == 2);
        PyConfig_Clear(&config);
    });
    measure(ours, 2000, [&] {
        cpy::config config = cpy::python;
        config.values()[cpy::field_id("argv").position].items = pf::arguments(count, argv.data()).to_list();
        const auto read = cpy::resolve(std::move(config), cpy::this_machine(), cpy::header_target, cpy::read_passes);
        require(read && read->get<"optimization_level">() == 2);
    });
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
    measure(named("arguments").c_str(), calls, [&] { require(cpy::resolve(many_arguments, machine, posix).has_value()); });
    measure(named("variables_and_paths").c_str(), calls, [&] { require(cpy::resolve(cpy::python, many_variables, posix).has_value()); });
    measure(named("diagnosis").c_str(), calls, [&] { require(!pf::has_errors(cpy::diagnose(many_paths, machine, posix))); });
    measure(named("report").c_str(), calls, [&] { require(!cpy::to_text(cpy::explain(many_paths, machine, posix)).empty()); });
}

} // namespace

int main() {
    compare_with_cpython("read", "PyConfig_Read", {"python", "-OO", "-B", "-s", "-W", "error", "-X", "faulthandler", "-X", "tracemalloc=5", "-m", "app", "argument"});
    compare_with_cpython("read_short", "PyConfig_Read_short", {"python", "-OO"});
    scale(100);
    scale(1000);
}
