#include <preflight/cpython.hpp>

int main() {
    auto python = preflight::cpython::start();
    return python ? python->run("print('started')") : python.error().report();
}
