// What will Python do with this configuration, and why?
#include <preflight/cpython.hpp>
#include <preflight/cpython/json.hpp>
#include <preflight/stages/timer.hpp>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

namespace pf = preflight;
namespace cpy = preflight::cpython;

namespace {

constexpr std::string_view usage = R"(explain [--preset NAME] [--set FIELD=VALUE]... [--append FIELD=VALUE]... [--json]
        [--machine FILE | --record FILE] [--run CODE [--times]] [-- ARGV0 ARG...]

  --preset NAME         embedded (the default), lean, isolated, python or compat
  --set FIELD=VALUE     give a field a value; "unset" unsets a number
  --append FIELD=VALUE  add to a list
  --json                print JSON instead of text
  --record FILE         save the facts about this machine that the answer rests on
  --machine FILE        answer for the machine in FILE
  --run CODE            start Python and run CODE, instead of predicting
  --times               with --run, print how long each stage took
  -- ARGV0 ARG...       Python's argv

Exit status: 0, 1 for a configuration that will not start, 2 for a wrong call.
)";

struct change {
    bool appends;
    std::string_view field;
    std::string_view value;
};

struct request {
    std::optional<std::string_view> preset, machine_file, record_file, code;
    std::vector<change> changes;
    std::vector<std::string_view> argv;
    bool json = false, times = false, help = false;
};

pf::failure wrong_call(std::string_view pattern, pf::format_arguments details = {}) {
    pf::failure error = pf::fail(pf::format(pattern, details), "wrong-call");
    error.exit_code = 2;
    return error;
}

pf::result<request> parse(const std::vector<std::string_view>& words) {
    request asked;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "--") {
            asked.argv.assign(word + 1, words.end());
            break;
        }
        if (pf::is_one_of(*word, "--json --times --help -h")) {
            (*word == "--json" ? asked.json : (*word == "--times" ? asked.times : asked.help)) = true;
            continue;
        }
        auto [flag, value, is_joined] = pf::cut(*word, '=');
        const std::size_t index = pf::find_word("--preset --machine --record --run --set --append", flag);
        if (index == pf::not_found)
            return wrong_call("{q} is not an option. See --help; Python's arguments go after --.", {*word});
        if (!is_joined && ++word == words.end()) return wrong_call("{} needs a value. See --help.", {flag});
        if (!is_joined) value = *word;
        std::optional<std::string_view>* single[] = {&asked.preset, &asked.machine_file, &asked.record_file,
                                                     &asked.code};
        const pf::halves assignment = pf::cut(value, '=');
        if (index < std::size(single))
            *single[index] = value;
        else if (assignment.found)
            asked.changes.push_back({flag == "--append", assignment.before, assignment.after});
        else
            return wrong_call("{} takes FIELD=VALUE, not {q}.", {flag, value});
    }
    if (asked.machine_file && (asked.record_file || asked.code))
        return wrong_call("--machine is about another machine, so it goes with neither --record nor --run.");
    if (asked.times && !asked.code) return wrong_call("--times needs --run.");
    return asked;
}

pf::result<cpy::config> configure(const request& asked, const cpy::target& target) {
    const std::string_view preset = asked.preset.value_or("embedded");
    std::optional<cpy::config> config;
    if (preset == "embedded") config.emplace(cpy::embedded, target);
    if (preset == "lean") config.emplace(cpy::lean, target);
    if (preset == "isolated") config.emplace(cpy::isolated, target);
    if (preset == "python") config.emplace(cpy::python, target);
    if (preset == "compat") config.emplace(cpy::compat, target);
    if (!config) return wrong_call("There is no preset {q}. Use embedded, lean, isolated, python or compat.", {preset});
    for (const change& each : asked.changes) {
        if (each.appends)
            config->append(each.field, each.value);
        else
            config->set(each.field, each.value);
    }
    if (!asked.argv.empty()) config->set<"argv">(asked.argv);
    return std::move(*config);
}

std::filesystem::path file_name(std::string_view path) { return std::u8string(path.begin(), path.end()); }

pf::result<cpy::replay> load_machine(std::string_view path) {
    std::ifstream file{file_name(path), std::ios::binary};
    std::string document(cpy::largest_machine_file + 1, '\0');
    file.read(document.data(), static_cast<std::streamsize>(document.size()));
    if (!file.is_open() || file.bad())
        return wrong_call("The machine file {q} cannot be read: {}.", {path, std::strerror(errno)});
    document.resize(static_cast<std::size_t>(file.gcount()));
    pf::result<cpy::replay> loaded = cpy::machine_from_json(document, path, cpy::this_target());
    if (!loaded) loaded.error().exit_code = 2;
    return loaded;
}

int run(const request& asked, const cpy::config& config) {
    pf::stage_timer timer;
    auto python = cpy::start(config, &timer);
    if (!python) return python.error().report();
    std::cerr << pf::describe(python->warnings());
    for (const pf::stage_time& each : timer.times()) {
        // The stages inside one call to libpython take no time of their own: "main" has it all.
        if (asked.times && each.elapsed.count() >= 5000)
            std::cerr << each.name << ": " << each.elapsed.count() / 1000 << " us\n";
    }
    const int status = python->run(asked.code.value_or(""));
    const pf::result<> finalized = python->finalize();
    return finalized ? status : finalized.error().report();
}

int answer(const request& asked, const cpy::machine_view& machine, const cpy::target& target) {
    const pf::result<cpy::config> config = configure(asked, target);
    if (!config) return config.error().report();
    cpy::machine record;
    const cpy::recorder recording(machine, record);
    const cpy::explanation report = cpy::explain(*config, asked.record_file ? recording : machine, target);
    if (asked.record_file) {
        std::ofstream file{file_name(*asked.record_file), std::ios::binary};
        if (!(file << cpy::to_json(record, target) << std::flush))
            return wrong_call("{q} cannot be written: {}.", {*asked.record_file, std::strerror(errno)}).report();
    }
    if (asked.code) return run(asked, *config);
    std::cout << (asked.json ? cpy::to_json(report) : std::string(cpy::to_text(report)));
    return report.starts() ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    const pf::list<pf::text> words = pf::arguments(argc - 1, argv + 1).to_list(); // UTF-8 on Windows too
    const pf::result<request> asked = parse(words);
    if (!asked) return asked.error().report();
    if (asked->help) {
        std::cout << usage;
        return 0;
    }
    const auto& machine_file = asked->machine_file;
    if (!machine_file) return answer(*asked, cpy::this_machine(), cpy::this_target());
    const pf::result<cpy::replay> replay = load_machine(*machine_file);
    return replay ? answer(*asked, replay->machine, replay->target) : replay.error().report();
}
