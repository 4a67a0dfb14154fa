// Runs a module from a virtual or conda environment that is chosen at run time: venv_host ENVIRONMENT MODULE
#include <preflight/cpython.hpp>
namespace pf = preflight;
namespace cpy = preflight::cpython;

int main(int argc, char** argv) {
    if (argc != 3) return pf::fail("Usage: venv_host ENVIRONMENT MODULE").report();
    auto python = cpy::start(pf::set<"venv">(argv[1]), pf::set<"run_module">(argv[2]));
    return python ? python->run_main() : python.error().report();
}
