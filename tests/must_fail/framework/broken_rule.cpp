// expect: port = 22 (preset lab): Port 22 belongs to ssh. [ssh-port]
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = pf::preset<"lab">(base.with(pf::set<"port">(22)));
#else
inline constexpr auto mine = pf::preset<"lab">(base.with(pf::set<"port">(23)));
#endif

static_assert(pf::check<mine>);
