// expect: cpu_count = 4 cannot be used: the field needs Python 3.13 or later (the target is 3.12).
#include <preflight/cpython/model.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;
inline constexpr auto config = cpy::embedded.with(pf::set<"cpu_count">(4));

#ifdef MISTAKE
inline constexpr cpy::target target{.version = {3, 12}};
#else
inline constexpr cpy::target target{.version = {3, 13}};
#endif

static_assert(cpy::check<config, target>);
