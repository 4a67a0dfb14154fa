// expect: in a cycle: a -> b -> a.
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine =
    pf::graph(pf::stage<"x">().needs<"a">(), pf::stage<"a">().needs<"b">(), pf::stage<"b">().needs<"a">());
#else
inline constexpr auto mine = pf::graph(pf::stage<"x">().needs<"a">(), pf::stage<"a">().needs<"b">(), pf::stage<"b">());
#endif
