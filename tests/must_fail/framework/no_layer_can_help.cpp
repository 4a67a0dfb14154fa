// expect: port = 0 is not allowed. It must be an integer from 1 to 65535.
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = base.with(pf::set<"port">(0));
#else
inline constexpr auto mine = base.with(pf::set<"port">(1));
#endif

int main() { return pf::load<mine>(pf::environment()) ? 0 : 1; }
