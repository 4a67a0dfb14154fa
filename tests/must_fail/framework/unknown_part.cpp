// expect: There is no nested schema named htp. Did you mean http?
#include "ports.hpp"

inline constexpr auto mine = pf::schema(pf::nest<"http", server>());

#ifdef MISTAKE
int main() { static_cast<void>(pf::config<mine>().part<"htp">()); }
#else
int main() { static_cast<void>(pf::config<mine>().part<"http">()); }
#endif
