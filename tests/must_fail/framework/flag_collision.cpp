// expect: The fields port and path both have the flag -p.
#include "ports.hpp"

#ifdef MISTAKE
inline constexpr auto mine = pf::schema(pf::field<"port", int>().flag("-p"), pf::field<"path", pf::path>().flag("-p"));
#else
inline constexpr auto mine = pf::schema(pf::field<"port", int>().flag("-p"), pf::field<"path", pf::path>().flag("-P"));
#endif

int main(int argc, char** argv) { return pf::load<pf::defaults<mine>>(pf::arguments(argc, argv)) ? 0 : 1; }
