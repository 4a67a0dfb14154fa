// For test_lean.py: starts Python once for each pair of arguments, a way to start and the code to run.
#include <preflight/cpython.hpp>

#include <set>

namespace pf = preflight;
namespace cpy = preflight::cpython;

namespace {

std::set<void*> own_arenas;

/// An allocator that cannot free what another has made.
void use_own_arenas() {
    PyObjectArenaAllocator own{nullptr,
                               [](void*, std::size_t size) { return *own_arenas.insert(std::calloc(1, size)).first; },
                               [](void*, void* arena, std::size_t) {
                                   if (own_arenas.erase(arena) == 0) std::abort();
                                   std::free(arena);
                               }};
    PyObject_SetArenaAllocator(&own);
}

auto arena_functions() {
    PyObjectArenaAllocator current;
    PyObject_GetArenaAllocator(&current);
    return std::pair(current.alloc, current.free);
}

int run(std::string_view way, const char* code) {
    if (pf::contains(way, "own-arenas")) use_own_arenas();
    const auto before = arena_functions();
    auto python = cpy::start<cpy::lean>(pf::set<"huge_pages">(pf::contains(way, "huge")),
                                        pf::set<"fast_start">(!pf::contains(way, "slow")));
    if (!python) return python.error().report();
    if (arena_functions() != before) return pf::fail("A hook was left in the arena allocator.").report();
    if (!pf::contains(way, "sub")) return python->run(code);
    auto sub = python->start_sub();
    return sub ? sub->run(code) : sub.error().report();
}

} // namespace

int main(int argc, char** argv) {
    for (int i = 1; i + 1 < argc; i += 2)
        if (const int status = run(argv[i], argv[i + 1]); status != 0) return status;
    return 0;
}
