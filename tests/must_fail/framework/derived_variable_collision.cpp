// expect: The fields host and address both have the variable APP_HOST.
#include "ports.hpp"

#ifdef MISTAKE
#define VARIABLE "APP_HOST"
#else
#define VARIABLE "APP_ADDR"
#endif

inline constexpr auto mine = pf::schema(pf::derive_variables("APP_"), pf::field<"host", pf::text>(),
                                        pf::field<"address", pf::text>().env(VARIABLE));
static_assert(pf::check<pf::defaults<mine>>);
