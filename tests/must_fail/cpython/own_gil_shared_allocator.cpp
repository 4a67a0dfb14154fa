// expect: gil = own (preset own_gil) with use_main_obmalloc = true lets two threads use one allocator unguarded
#include <preflight/cpython/model.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;
inline constexpr cpy::target target{.version = {3, 13}};

#ifdef MISTAKE
inline constexpr auto config = cpy::own_gil.with(pf::set<"use_main_obmalloc">(true));
#else
inline constexpr auto config = cpy::own_gil.with(pf::set<"use_main_obmalloc">(false));
#endif

static_assert(cpy::check<config, target>);
