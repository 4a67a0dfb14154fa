// expect: host is not a list: it takes text. Use set, with one value.
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = base.with(pf::append<"host">("a"));
#else
inline constexpr auto mine = base.with(pf::set<"host">("a"));
#endif
