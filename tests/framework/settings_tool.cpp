// Loads `app` from the files behind --config, for files.py. The first argument says what to print.
#include <preflight/json.hpp>
#include <preflight/toml.hpp>

#define DOCTEST_CONFIG_DISABLE
#include "app.hpp"

#include <clocale>
#include <csignal>

namespace {

pf::loaded<app> load(int argc, char** argv) {
    const pf::arguments words(argc, argv);
    const auto layers = [&words](const auto& file) { return pf::load<app>(file, pf::environment(), words); };
    const char* format = std::getenv("FORMAT");
    if (format != nullptr && pf::same(format, "json")) return layers(pf::json_file(pf::named_by<"config">));
    return layers(pf::toml_file(pf::named_by<"config">));
}

pf::result<pf::text> output(std::string_view task, const app_config& config) {
    if (task == "toml") return pf::to_toml(config);
    if (task == "json") return pf::to_json(config);
    if (task == "schema") return pf::to_json_schema(config);
    if (task == "explain") return pf::explain(config);
    const auto toml = pf::load<app>(pf::toml_text(*pf::to_toml(config)), pf::json_file("missing.json").if_exists());
    const auto json = pf::load<app>(pf::json_text(*pf::to_json(config)));
    if (!toml || !json) return toml ? json.error() : toml.error();
    return pf::concat({pf::diff(config, *toml).describe(), pf::diff(config, *json).describe()});
}

} // namespace

int main(int argc, char** argv) {
    std::setlocale(LC_ALL, "");
    struct sigaction interrupt{}; // without SA_RESTART
    interrupt.sa_handler = [](int /*number*/) {};
    sigaction(SIGUSR1, &interrupt, nullptr);
    if (argc < 2) return 2;
    const auto config = load(argc - 1, argv + 1);
    if (!config) return config.error().report();
    const pf::result<pf::text> printed = output(argv[1], *config);
    if (!printed) return printed.error().report();
    return std::fputs(printed->c_str(), stdout) < 0 ? 1 : 0;
}
