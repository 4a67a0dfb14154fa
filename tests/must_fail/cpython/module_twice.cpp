// expect: The built-in module a is given twice.
#include <preflight/cpython.hpp>

namespace cpy = preflight::cpython;
PyObject* make();

#ifdef MISTAKE
int main() { return cpy::start(cpy::builtin_module<"a">(make), cpy::builtin_module<"a">(make)) ? 0 : 1; }
#else
int main() { return cpy::start(cpy::builtin_module<"a">(make), cpy::builtin_module<"b">(make)) ? 0 : 1; }
#endif
