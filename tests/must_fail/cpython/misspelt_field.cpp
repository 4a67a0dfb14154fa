// expect: Did you mean optimization_level?
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

#ifdef MISTAKE
inline constexpr auto config = cpy::embedded.with(pf::set<"optimisation_level">(1));
#else
inline constexpr auto config = cpy::embedded.with(pf::set<"optimization_level">(1));
#endif

int main() { return cpy::start<config>(pf::set<"venv">(std::getenv("VENV"))) ? 0 : 1; }
