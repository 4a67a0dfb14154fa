// The README's host: a checked configuration, a virtual environment chosen at run time, and a script beside it.
#include <preflight/cpython.hpp>
namespace pf = preflight;
namespace cpy = preflight::cpython;

inline constexpr auto config = cpy::embedded.with(pf::set<"optimization_level">(2), pf::set<"write_bytecode">(false),
                                                  pf::append<"warnoptions">("error::DeprecationWarning"),
                                                  pf::append<"extra_paths">(cpy::exe_dir / "scripts"));

int main(int argc, char** argv) {
    auto python = cpy::start<config>(pf::set<"venv">(std::getenv("APP_VENV")), pf::arguments(argc, argv));
    if (!python) return python.error().report();
    return python->run("import app");
}
