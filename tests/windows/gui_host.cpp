// A host with no console and no valid standard handles. It reports through its exit status.
#include <windows.h>

#include <preflight/cpython.hpp>

int main() {
    for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE})
        CloseHandle(GetStdHandle(stream));
    auto python = preflight::cpython::start();
    if (!python) return python.error().has("bad-streams") ? 10 : 11;
    return python->run("print('to nowhere'); raise SystemExit(12)");
}
