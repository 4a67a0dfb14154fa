// expect: Two stages are named db.
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = pf::graph(pf::stage<"db">(), pf::stage<"db">());
#else
inline constexpr auto mine = pf::graph(pf::stage<"db">(), pf::stage<"http">());
#endif
