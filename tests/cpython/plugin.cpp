// A host that is itself a plug-in. loader.cpp loads it with RTLD_LOCAL, and knows nothing of Python.
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

extern "C" int run_plugin(const char* code) {
    auto python = cpy::start(pf::append<"priority_paths">(cpy::library_dir, cpy::exe_dir));
    return python ? python->run(code) : python.error().report();
}
