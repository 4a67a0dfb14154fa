// expect: the_default_is_outside_the_range_or_choices_of_this_field
// expect: "port"
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = pf::schema(pf::field<"port", int>().defaults_to(0).range(1, 65535));
#else
inline constexpr auto mine = pf::schema(pf::field<"port", int>().defaults_to(1).range(1, 65535));
#endif
