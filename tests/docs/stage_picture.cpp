// Prints CPython's graph as docs/stages.md shows it.
#include <preflight/cpython/model.hpp>

int main() { return std::fputs(preflight::to_mermaid(preflight::cpython::stages).c_str(), stdout) < 0 ? 1 : 0; }
