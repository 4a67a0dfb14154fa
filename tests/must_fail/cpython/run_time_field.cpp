// expect: use_environment = true has no effect
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;
inline constexpr auto config = cpy::isolated.with(pf::set<"use_environment">(true));

#ifdef MISTAKE
bool starts(bool flag) { return cpy::start<config>(pf::set<"verbose">(flag)).has_value(); }
#else
bool starts(bool flag) { return cpy::start<config>(pf::set<"isolated">(flag)).has_value(); }
#endif
