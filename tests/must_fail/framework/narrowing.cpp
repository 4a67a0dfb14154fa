// expect: the_value_does_not_fit_the_type_of_this_field
// expect: "port"
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = base.with(pf::set<"port">(4294967739LL));
#else
inline constexpr auto mine = base.with(pf::set<"port">(443LL));
#endif
