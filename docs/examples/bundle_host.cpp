// Runs wherever its folder is moved to. Beside the program are python/, an installation, and scripts/app.py.
#include <preflight/cpython.hpp>
namespace pf = preflight;
namespace cpy = preflight::cpython;

inline constexpr auto config =
    cpy::embedded.with(pf::set<"bundle">(cpy::exe_dir / "python"), pf::append<"extra_paths">(cpy::exe_dir / "scripts"));

int main() {
    auto python = cpy::start<config>();
    return python ? python->run("import app") : python.error().report();
}
