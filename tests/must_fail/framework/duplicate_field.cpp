// expect: The schema declares the field port twice. Rename or remove one of them.
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = pf::schema(pf::field<"port", int>(), pf::field<"port", bool>());
#else
inline constexpr auto mine = pf::schema(pf::field<"port", int>(), pf::field<"other", int>());
#endif
