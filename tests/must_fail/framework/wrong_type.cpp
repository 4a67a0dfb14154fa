// expect: port takes an integer, but was given text.
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = base.with(pf::set<"port">("443"));
#else
inline constexpr auto mine = base.with(pf::set<"port">(443));
#endif
