// expect: The stage https needs keys, which is switched off by tls = false.
#include "ports.hpp"

inline constexpr auto startup = pf::graph(pf::stage<"keys">().when([](const auto& c) { return pf::get<"tls">(c); }),
                                          pf::stage<"https">().needs<"keys">());

#ifdef MISTAKE
inline constexpr auto mine = base.with(pf::set<"tls">(false));
#else
inline constexpr auto mine = base.with(pf::set<"tls">(true));
#endif

int main() { return pf::run<startup, mine>() ? 0 : 1; }
