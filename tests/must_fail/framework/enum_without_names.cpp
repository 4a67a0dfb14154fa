// expect: an_enum_needs_names_from_one_of_or_from_text_form
#include "ports.hpp"

enum class mode : char { fast, safe };

#ifdef MISTAKE
inline constexpr auto mine = pf::schema(pf::field<"mode", mode>());
#else
inline constexpr auto mine = pf::schema(pf::field<"mode", mode>().one_of("fast safe"));
#endif
