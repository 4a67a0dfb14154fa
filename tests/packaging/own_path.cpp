// Prints what exe_dir and library_dir go by. It needs no libpython, of which there is none for musl.
#include <preflight/cpython/embed/system/posix.hpp>

int main() {
    static const char here = 0;
    std::puts(preflight::cpython::system::program().value.c_str());
    std::puts(preflight::cpython::system::path_of_image(&here).value.c_str());
}
