// With -DMISTAKE this does not compile: CPython would ignore use_environment without a word.
// expect: use_environment = true has no effect: isolated = true (preset isolated) turns it off. Set isolated = false as well.
#include <preflight/cpython.hpp>
namespace pf = preflight;
namespace cpy = preflight::cpython;

#ifdef MISTAKE
inline constexpr auto config = cpy::embedded.with(pf::set<"use_environment">(true));
#else
inline constexpr auto config = cpy::embedded.with(pf::set<"use_environment">(true), pf::set<"isolated">(false));
#endif

int main() {
    auto python = cpy::start<config>();
    return python ? python->run("print('started')") : python.error().report();
}
