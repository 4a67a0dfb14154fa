// expect: There is no rule named ssh_port. Did you mean ssh-port?
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = base.allow<"ssh_port">();
#else
inline constexpr auto mine = base.allow<"ssh-port">();
#endif
