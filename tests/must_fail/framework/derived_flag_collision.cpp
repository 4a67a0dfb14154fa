// expect: The fields max_size and max.size both have the flag --max-size.
#include "ports.hpp"

inline constexpr auto limits = pf::schema(pf::field<"size", int>());

#ifdef MISTAKE
inline constexpr auto mine = pf::schema(pf::derive_flags, pf::field<"max_size", int>(), pf::nest<"max", limits>());
#else
inline constexpr auto mine = pf::schema(pf::derive_flags, pf::field<"max_size", int>(), pf::nest<"min", limits>());
#endif

static_assert(pf::check<pf::defaults<mine>>);
