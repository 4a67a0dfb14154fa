// libFuzzer's entry points. The target is named by --target=NAME, which libFuzzer passes over.
#include "fuzz.hpp"

namespace {

struct target {
    std::string_view name;
    void (*run)(std::string_view input);
};

constexpr target targets[] = {{"arguments", fuzz::arguments},
                              {"python_sources", fuzz::python_sources},
                              {"values", fuzz::values},
                              {"pyvenv", fuzz::pyvenv},
                              {"pth", fuzz::pth},
                              {"zip", fuzz::zip},
                              {"paths", fuzz::paths}};

const target* chosen = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    for (int i = 1; i < *argc; ++i)
        for (const target& each : targets)
            if (pf::concat({"--target=", each.name}) == (*argv)[i]) chosen = &each;
    if (chosen != nullptr) return 0;
    for (const target& each : targets) std::fputs(pf::format("Usage: fuzz --target={}\n", {each.name}).c_str(), stderr);
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    chosen->run({data, size});
    return 0;
}
