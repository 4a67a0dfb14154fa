// expect: CPython cannot pause there. The nearest places are between core and main (need less) and before site (drop the before).
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

#ifdef MISTAKE
int main() { return cpy::start(pf::stage<"hook">().needs<"encodings">().before<"signals">()) ? 0 : 1; }
#else
int main() { return cpy::start(pf::stage<"hook">().needs<"encodings">().before<"site">()) ? 0 : 1; }
#endif
