#include "options.hpp"

#include <CLI/CLI.hpp>

#define INTEGER(name)                                                                                                  \
    int name = 1;                                                                                                      \
    app.add_option("--" #name, name, "An integer");
#define TEXT(name)                                                                                                     \
    std::string name = "none";                                                                                         \
    app.add_option("--" #name, name, "Some text");
#define SWITCH(name)                                                                                                   \
    bool name = false;                                                                                                 \
    app.add_flag("--" #name, name, "A switch");

long load(int argc, char** argv) {
    CLI::App app;
    INTEGERS(INTEGER) TEXTS(TEXT) SWITCHES(SWITCH) CLI11_PARSE(app, argc, argv);
    return port + seed + window + static_cast<long>(host.size()) + (tls ? 1 : 0);
}

int main() { return time_loading(); }
