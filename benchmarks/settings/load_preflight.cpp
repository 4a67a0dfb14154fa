#include "options.hpp"

#include <preflight/preflight.hpp>

namespace pf = preflight;

#define INTEGER(name) pf::field<#name, int>("An integer").defaults_to(1).flag("--" #name),
#define TEXT(name) pf::field<#name, pf::text>("Some text").defaults_to("none").flag("--" #name),
#define SWITCH(name) pf::field<#name, bool>("A switch").flag("--" #name),
inline constexpr auto options = pf::schema(INTEGERS(INTEGER) TEXTS(TEXT) SWITCHES(SWITCH) pf::about{.name = "server"});

long load(int argc, char** argv) {
    const auto config = pf::load<options>(pf::arguments(argc, argv));
    if (!config) return config.error().report();
    return config->get<"port">() + config->get<"seed">() + config->get<"window">() +
           static_cast<long>(config->get<"host">().size()) + (config->get<"tls">() ? 1 : 0);
}

int main() { return time_loading(); }
