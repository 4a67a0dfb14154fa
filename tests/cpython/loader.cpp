#include <cstdio>
#include <dlfcn.h>

int main(int argc, char** argv) {
    void* plugin = argc == 3 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : nullptr;
    if (plugin == nullptr) {
        std::fprintf(stderr, "%s\n", dlerror());
        return 99;
    }
    return reinterpret_cast<int (*)(const char*)>(dlsym(plugin, "run_plugin"))(argv[2]);
}
