// expect: port takes an integer, but was given
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = base.with(pf::set<"port">(44.3));
#else
inline constexpr auto mine = base.with(pf::set<"port">(443U));
#endif
