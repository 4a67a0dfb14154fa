// expect: Did you mean encodings?
#include <preflight/cpython.hpp>

namespace pf = preflight;
namespace cpy = preflight::cpython;

#ifdef MISTAKE
int main() { return cpy::start(pf::stage<"hook">().needs<"encoding">()) ? 0 : 1; }
#else
int main() { return cpy::start(pf::stage<"hook">().needs<"encodings">()) ? 0 : 1; }
#endif
