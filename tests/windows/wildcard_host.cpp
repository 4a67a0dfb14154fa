// A host whose C runtime expands wildcards, and which wants the whole of <windows.h>. It prints sys.argv.
#include <preflight/cpython.hpp>

#include <windows.h>

#if defined(WIN32_LEAN_AND_MEAN) || !defined(WAVE_FORMAT_PCM)
#error "preflight has chosen what <windows.h> brings"
#endif

int _dowildcard = 1;

int main(int argc, char** argv) {
    auto python = preflight::cpython::start(preflight::arguments(argc, argv));
    return python ? python->run("import sys; print(*sys.argv[1:])") : python.error().report();
}
