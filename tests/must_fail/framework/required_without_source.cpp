// expect: token has no value, and needs one.
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = pf::schema(pf::field<"token", pf::text>().required());
#else
inline constexpr auto mine = pf::schema(pf::field<"token", pf::text>().required().env("TOKEN"));
#endif

int main() { return pf::load<mine>(pf::environment()) ? 0 : 1; }
