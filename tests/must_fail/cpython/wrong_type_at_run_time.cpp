// expect: home takes text, but was given an integer.
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

#ifdef MISTAKE
bool starts(int home) { return cpy::start(pf::set<"home">(home)).has_value(); }
#else
bool starts(const char* home) { return cpy::start(pf::set<"home">(home)).has_value(); }
#endif
