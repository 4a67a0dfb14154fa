#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

__attribute__((visibility("default"))) bool is_refused_elsewhere(const cpy::config& config);

int main() {
    const cpy::config config = cpy::embedded;
    bool is_refused = false;
    auto python = cpy::start(config, pf::stage<"early">([&] { is_refused = is_refused_elsewhere(config); }));
    if (!python) return python.error().report();
    return is_refused ? python->run("import _ctypes, os, sys; print(os.path.exists(sys.executable))") : 3;
}
