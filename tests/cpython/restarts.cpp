// Starts and finalizes Python 200 times, in the way that the argument names, and prints what the process has kept.
#include <preflight/cpython.hpp>

#include <filesystem>
#include <malloc.h>

namespace pf = preflight;
namespace cpy = preflight::cpython;

namespace {

long live_blocks = 0; // libpython is C, so these are the library's

// With malloc as the allocator, mallinfo2 sees Python's objects too. A free-threaded build needs mimalloc.
constexpr int allocator = cpy::header_target.free_threaded ? PYMEM_ALLOCATOR_NOT_SET : PYMEM_ALLOCATOR_MALLOC;
constexpr auto plain = cpy::embedded.with(pf::set<"allocator">(allocator));
constexpr const char* work = "import sys, _signal; assert sys.flags.utf8_mode";

PyObject* make_module() {
    static PyModuleDef definition{
        PyModuleDef_HEAD_INIT, "host", nullptr, 0, nullptr, nullptr, nullptr, nullptr, nullptr};
    return PyModuleDef_Init(&definition);
}

/// The same interpreter as `plain`, through the C API alone.
bool by_hand(const char* home) {
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    preconfig.allocator = allocator;
    if (PyStatus_Exception(Py_PreInitialize(&preconfig)) != 0) return false;
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    PyStatus status = PyConfig_SetBytesString(&config, &config.home, home);
    if (PyStatus_Exception(status) == 0) status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    return PyStatus_Exception(status) == 0 && PyRun_SimpleString(work) == 0 && Py_FinalizeEx() == 0;
}

bool with_start(const char* /*home*/) {
    auto python = cpy::start<plain>();
    return python && python->run(work) == 0 && python->finalize();
}

/// A refusal, then a start with every pause, added paths, a module and a change.
bool with_everything(const char* home) {
    if (cpy::start<plain>(pf::set<"home">("/no/such/home"))) return false;
    auto python =
        cpy::start<plain>(pf::append<"extra_paths">(home), pf::append<"site_dirs">("."),
                          cpy::builtin_module<"host">(make_module), pf::stage<"early">([] {}).needs<"core">());
    return python && python->run(work) == 0 && python->run("import host") == 0 &&
           python->reconfigure(pf::set<"argv">("a", "b")) && python->finalize();
}

struct holdings {
    long blocks = live_blocks;
    long bytes = static_cast<long>(mallinfo2().uordblks + mallinfo2().hblkhd);
    long files = std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
};

} // namespace

void* operator new(std::size_t size) {
    ++live_blocks;
    return std::malloc(size);
}
void operator delete(void* block) noexcept {
    if (block != nullptr) --live_blocks;
    std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

int main(int argc, char** argv) {
    constexpr bool (*ways[])(const char*) = {by_hand, with_start, with_everything};
    const std::size_t way = argc == 3 ? pf::find_word("by_hand start everything", argv[1]) : pf::not_found;
    if (way == pf::not_found) return 2;
    const holdings before;
    if (!ways[way](argv[2])) return 1;
    const holdings after_one; // with what libpython and the C library set up once
    constexpr long starts = 200;
    for (long i = 1; i < starts; ++i)
        if (!ways[way](argv[2])) return 1;
    const holdings after;
    std::printf("{\"blocks\": %ld, \"files\": %ld, \"bytes_per_start\": %ld}\n", after.blocks - before.blocks,
                after.files - before.files, (after.bytes - after_one.bytes) / (starts - 1));
}
