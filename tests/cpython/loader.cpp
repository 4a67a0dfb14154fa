// Usage: loader PLUGIN CODE [DIRECTORY]. It moves to DIRECTORY between loading the plug-in and running it.
#include <cstdio>
#include <dlfcn.h>
#include <unistd.h>

int main(int argc, char** argv) {
    void* plugin = argc >= 3 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : nullptr;
    if (plugin == nullptr) {
        std::fprintf(stderr, "%s\n", dlerror());
        return 99;
    }
    if (argc > 3 && chdir(argv[3]) != 0) return 98;
    return reinterpret_cast<int (*)(const char*)>(dlsym(plugin, "run_plugin"))(argv[2]);
}
