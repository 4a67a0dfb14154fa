// expect: use_environment = true has no effect: isolated = true (preset isolated) turns it off. Set isolated = false as well.
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

#ifdef MISTAKE
inline constexpr auto config = cpy::isolated.with(pf::set<"use_environment">(true));
#else
inline constexpr auto config = cpy::isolated.with(pf::set<"use_environment">(true), pf::set<"isolated">(false));
#endif

int main() { return cpy::start<config>(pf::set<"venv">(std::getenv("VENV"))) ? 0 : 1; }
