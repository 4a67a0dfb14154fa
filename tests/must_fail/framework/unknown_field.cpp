// expect: There is no field named prot. Did you mean port?
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = base.with(pf::set<"prot">(443));
#else
inline constexpr auto mine = base.with(pf::set<"port">(443));
#endif
