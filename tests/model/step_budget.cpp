// Compiled by Clang with half of its default limit on steps, to keep constant evaluation cheap.
#include <preflight/cpython/model.hpp>

namespace cpy = preflight::cpython;

static_assert([] {
    auto machine = cpy::machine{}
                       .arguments({"/opt/app/bin/python3", "-OO", "-X", "dev", "-W", "error", "app.py"})
                       .env("PYTHONPATH", "/plugins:/more")
                       .executable("/opt/app/bin/python3")
                       .file("/opt/app/lib/python3.14/os.py")
                       .directory("/opt/app/lib/python3.14/lib-dynload");
    return cpy::resolve(cpy::python, machine, {.version = {3, 14}})->get<"prefix">() == "/opt/app";
}());
