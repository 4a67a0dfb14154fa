// expect: The stage http needs cahce, but there is no such stage. Did you mean cache?
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = pf::graph(pf::stage<"cache">(), pf::stage<"http">().needs<"cahce">());
#else
inline constexpr auto mine = pf::graph(pf::stage<"cache">(), pf::stage<"http">().needs<"cache">());
#endif
