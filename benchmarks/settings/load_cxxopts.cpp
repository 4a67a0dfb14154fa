#include "options.hpp"

#include <cxxopts.hpp>

#define INTEGER(name) (#name, "An integer", cxxopts::value<int>()->default_value("1"))
#define TEXT(name) (#name, "Some text", cxxopts::value<std::string>()->default_value("none"))
#define SWITCH(name) (#name, "A switch")

long load(int argc, char** argv) {
    cxxopts::Options options("server");
    options.add_options() INTEGERS(INTEGER) TEXTS(TEXT) SWITCHES(SWITCH);
    const cxxopts::ParseResult values = options.parse(argc, argv);
    return values["port"].as<int>() + values["seed"].as<int>() + values["window"].as<int>() +
           static_cast<long>(values["host"].as<std::string>().size()) + (values["tls"].as<bool>() ? 1 : 0);
}

int main() { return time_loading(); }
