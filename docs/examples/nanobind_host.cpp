// A nanobind module built into the host.
#include <preflight/cpython.hpp>

#include <nanobind/nanobind.h>
namespace cpy = preflight::cpython;
namespace nb = nanobind;

NB_MODULE(host, module) {
    module.def("twice", [](int number) { return 2 * number; });
}

int main() {
    auto python = cpy::start(cpy::builtin_module<"host">(PyInit_host));
    if (!python) return python.error().report();
    const nb::module_ host = nb::module_::import_("host");
    nb::print(nb::str(host.attr("twice")(21)));
    return python->run("import host; print(host.twice(2))");
}
