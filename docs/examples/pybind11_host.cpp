// pybind11 inside an interpreter that preflight starts: cpy::start takes the place of py::scoped_interpreter.
#include <preflight/cpython.hpp>
#include <pybind11/embed.h>
namespace cpy = preflight::cpython;
namespace py = pybind11;

PYBIND11_EMBEDDED_MODULE(host, module) {
    module.def("twice", [](int number) { return 2 * number; });
}

int main() {
    auto python = cpy::start();
    if (!python) return python.error().report();
    py::print(py::module_::import("host").attr("twice")(21));
    return python->run("import host; print(host.twice(2))");
}
