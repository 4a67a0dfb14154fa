// expect: mode takes a value of its own enum, but was given a value of another type.
#include "ports.hpp"

enum class mode : char { fast, safe };
enum class color : char { red };
inline constexpr auto modes = pf::schema(pf::field<"mode", mode>().one_of("fast safe"));

#ifdef MISTAKE
inline constexpr auto mine = pf::defaults<modes>.with(pf::set<"mode">(color::red));
#else
inline constexpr auto mine = pf::defaults<modes>.with(pf::set<"mode">(mode::safe));
#endif
