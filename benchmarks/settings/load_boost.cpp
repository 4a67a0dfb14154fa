#include "options.hpp"

#include <boost/program_options.hpp>

namespace po = boost::program_options;

#define INTEGER(name) (#name, po::value<int>()->default_value(1), "An integer")
#define TEXT(name) (#name, po::value<std::string>()->default_value("none"), "Some text")
#define SWITCH(name) (#name, po::bool_switch(), "A switch")

long load(int argc, char** argv) {
    po::options_description options;
    options.add_options() INTEGERS(INTEGER) TEXTS(TEXT) SWITCHES(SWITCH);
    po::variables_map values;
    po::store(po::parse_command_line(argc, argv, options), values);
    po::notify(values);
    return values["port"].as<int>() + values["seed"].as<int>() + values["window"].as<int>() +
           static_cast<long>(values["host"].as<std::string>().size()) + (values["tls"].as<bool>() ? 1 : 0);
}

int main() { return time_loading(); }
