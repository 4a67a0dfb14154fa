// expect: The stage load_plugins needs site, which is switched off by site_import = false.
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

#ifdef MISTAKE
inline constexpr auto config = cpy::python.with(pf::set<"site_import">(false));
#else
inline constexpr auto config = cpy::python.with(pf::set<"site_import">(true));
#endif

int main() {
    return cpy::start<config>(pf::stage<"load_plugins">([] {}).needs<"site">()) ? 0 : 1;
}
