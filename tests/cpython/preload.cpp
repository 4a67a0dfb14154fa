// For a Python that has no libpython but exports the C API from its executable. A test is linked as a shared object
// with this file and preloaded into that executable, where its main runs in place of Python's.
#include <cstdlib>
#include <dlfcn.h>

using main_function = int (*)(int, char**, char**);

// NOLINTNEXTLINE(bugprone-reserved-identifier): this is the C library's entry point
extern "C" int __libc_start_main(main_function /*pythons*/, int argc, char** argv, void* init, void* fini,
                                 void* loader_fini, void* stack) {
    Dl_info self;
    dladdr(reinterpret_cast<void*>(&__libc_start_main), &self);
    const auto ours = reinterpret_cast<main_function>(dlsym(dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD), "main"));
    const auto start = reinterpret_cast<decltype(&__libc_start_main)>(dlsym(RTLD_NEXT, "__libc_start_main"));
    unsetenv("LD_PRELOAD");
    return start(ours, argc, argv, init, fini, loader_fini, stack);
}
