// expect: There is no pass named prase. Did you mean parse?
#include "ports.hpp"
inline constexpr auto first = pf::pipeline(pf::pass<"parse">([](int&) {}));

#ifdef MISTAKE
inline constexpr auto mine = first.before<"prase">(pf::pass<"b">([](int&) {}));
#else
inline constexpr auto mine = first.before<"parse">(pf::pass<"b">([](int&) {}));
#endif
