// A program that uses only the framework, and is built with no Python in sight.
#include <preflight/preflight.hpp>
namespace pf = preflight;

inline constexpr auto tool = pf::schema(pf::field<"word", pf::text>("What to print").flag("--word"));

int main(int argc, char** argv) {
    const auto config = pf::load<pf::defaults<tool>>(pf::arguments(argc, argv));
    if (!config) return config.error().report();
    return std::puts(config->get<"word">().c_str()) < 0 ? 1 : 0;
}
