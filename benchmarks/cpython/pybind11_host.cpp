// The peer of docs/examples/host.cpp.
#include <pybind11/embed.h>

int main(int argc, char** argv) {
    const pybind11::scoped_interpreter python(true, argc, argv);
    pybind11::exec("import app");
}
