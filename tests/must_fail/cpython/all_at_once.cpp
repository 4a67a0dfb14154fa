// expect: tracemalloc = 65536 is not allowed. It must be an integer from 0 to 65535.
// expect: The entry `-Werror` of warnoptions is dropped
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

#ifdef MISTAKE
inline constexpr auto config = cpy::embedded.with(pf::set<"tracemalloc">(65536), pf::append<"warnoptions">("-Werror"));
#else
inline constexpr auto config = cpy::embedded.with(pf::set<"tracemalloc">(65535), pf::append<"warnoptions">("error"));
#endif

int main() { return cpy::start<config>(pf::set<"venv">(std::getenv("VENV"))) ? 0 : 1; }
