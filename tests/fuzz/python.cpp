// What CPython reads as it starts, through `resolve` and `diagnose`. The first byte of an input picks the target.
#include "fuzz.hpp"

#include <preflight/cpython/model.hpp>
#include <preflight/cpython/model/recorder.hpp>

namespace {

namespace cpy = preflight::cpython;
using prediction = pf::result<cpy::resolution>;

/// A target, and a machine on which it is installed.
struct installation {
    cpy::target target;
    cpy::machine machine;
    cpy::path_syntax syntax;
    std::string root;
    pf::text executable;

    explicit installation(unsigned choice) {
        constexpr unsigned versions = cpy::newest_minor - cpy::oldest_minor + 1;
        target.version.minor = cpy::oldest_minor + static_cast<int>(choice % versions);
        target.os = static_cast<cpy::os>(choice / versions % 3);
        target.free_threaded = target.version.minor >= 13 && (choice & 64U) != 0;
        target.debug = (choice & 128U) != 0;
        syntax.windows = target.is_windows();
        root = syntax.windows ? "C:\\" : "/";
        pf::text stdlib =
            pf::concat({"py/lib/python3.", pf::to_text(target.version.minor), target.free_threaded ? "t" : ""});
        if (syntax.windows) stdlib = "py/Lib";
        executable = path(syntax.windows ? "py/python.exe" : "py/bin/python3");
        machine.cwd(path("work")).executable(executable).process(executable).env("LANG", "C.UTF-8");
        for (const char* module : {"/os.py", "/encodings/__init__.py", "/encodings/aliases.py", "/encodings/utf_8.py"})
            machine.file(path(pf::concat({stdlib, module})));
    }

    [[nodiscard]] pf::text path(std::string_view relative) const { return syntax.join(root, relative); }

    [[nodiscard]] cpy::config command() const {
        cpy::config config(cpy::python, target);
        return config.append<"argv">(executable);
    }

    [[nodiscard]] prediction with_file(const cpy::config& config, std::string_view name, std::string_view bytes) const {
        return cpy::resolve(config, cpy::machine(machine).file(name, bytes), target);
    }
};

bool agree(const prediction& left, const prediction& right) {
    if (left && right) return left->values() == right->values();
    return !left && !right && left.error().message() == right.error().message();
}

/// Resolves, and checks what holds for any input: a recording replays, and the diagnosis names what stops the passes.
prediction predict(const cpy::config& config, const cpy::machine& machine, const cpy::target& target) {
    cpy::machine record;
    prediction outcome = cpy::resolve(config, cpy::recorder(machine, record), target);
    HOLDS(agree(outcome, cpy::resolve(config, record, target)));
    const pf::list<pf::problem> problems = cpy::diagnose(config, machine, target);
    fuzz::check_messages(problems);
    if (!outcome) {
        fuzz::check_failure(outcome.error());
        HOLDS(outcome.error().exit_code == 0 || pf::has_errors(problems));
    }
    return outcome;
}

/// Python's str.strip, for ASCII.
std::string_view stripped(std::string_view line) {
    constexpr std::string_view white = " \t\n\v\f\r\x1c\x1d\x1e\x1f";
    line.remove_prefix(std::min(line.find_first_not_of(white), line.size()));
    return line.substr(0, line.find_last_not_of(white) + 1);
}

/// sys.argv is the end of the command line, after the name of the program to run.
void check_argv(const pf::list<pf::text>& words, const cpy::resolution& resolved) {
    const pf::list<pf::text>& argv = resolved.get<"argv">();
    HOLDS(resolved.get<"orig_argv">() == words && !argv.empty() && argv.size() <= words.size());
    for (std::size_t i = 1; i < argv.size(); ++i) HOLDS(argv[i] == words[words.size() - argv.size() + i]);
    const int programs = (resolved.get<"run_command">() == pf::unset ? 0 : 1) +
                         (resolved.get<"run_module">() == pf::unset ? 0 : 1) +
                         (resolved.get<"run_filename">() == pf::unset ? 0 : 1);
    HOLDS(programs <= 1);
}

} // namespace

/// Words with NULs between: "$NAME=value" is a variable, "@option" an entry of xoptions, "%filter" one of warnoptions,
/// and any other an argument.
void fuzz::python_sources(std::string_view input) {
    installation here(take_byte(input));
    cpy::config config = here.command();
    cpy::machine ignoring = here.machine;
    for (const std::string_view word : split(input, '\0')) {
        if (word.starts_with('$')) {
            const auto [name, value, found] = pf::cut(word.substr(1), '=');
            here.machine.env(name, value);
            if (!name.starts_with("PYTHON") || name == "PYTHONEXECUTABLE") ignoring.env(name, value);
        } else if (word.starts_with('@') || word.starts_with('%')) {
            config.append(word[0] == '@' ? "xoptions" : "warnoptions", word.substr(1));
        } else {
            config.append<"argv">(word);
        }
    }
    const prediction outcome = predict(config, here.machine, here.target);
    if (!outcome) return;
    check_argv(config.get<"argv">(), *outcome);
    if (outcome->get<"isolated">() == true) HOLDS(outcome->get<"use_environment">() == false);
    if (outcome->get<"use_environment">() == false) HOLDS(agree(outcome, cpy::resolve(config, ignoring, here.target)));
}

void fuzz::pyvenv(std::string_view input) {
    installation here(take_byte(input));
    here.executable = here.path(here.syntax.windows ? "env/Scripts/python.exe" : "env/bin/python");
    here.machine.executable(here.executable).process(here.executable);
    if (take_byte(input) % 2 == 1) here.machine.env("LC_ALL", "en_US.ISO-8859-1");
    const pf::text file = here.path("env/pyvenv.cfg");
    here.machine.file(file, input);

    cpy::config embedded(cpy::embedded, here.target);
    check_messages(cpy::diagnose(embedded.set<"venv">(here.path("env")), here.machine, here.target));

    const cpy::config config = here.command();
    const prediction outcome = predict(config, here.machine, here.target);
    HOLDS(!outcome || outcome->trace.venv_file == file);
    HOLDS(agree(outcome, here.with_file(config, file, "prompt = other\r\n" + replaced(input, '\n', "\r\n"))));

    // Only the first home counts, and nothing after a NUL.
    if (!pf::is_ascii(input)) return;
    std::string plain;
    for (const std::string_view line : split(split(input, '\0')[0], '\n')) {
        const auto [key, value, found] = pf::cut(line, '=');
        if (plain.empty() && found && pf::same_ignoring_case(stripped(key), "home"))
            plain = "home=" + std::string(stripped(value));
    }
    HOLDS(agree(outcome, here.with_file(config, file, plain)));
}

void fuzz::pth(std::string_view input) {
    installation here(take_byte(input));
    if (take_byte(input) % 2 == 1) here.machine.env("LC_ALL", "en_US.ISO-8859-1");
    const pf::text file = here.path(here.syntax.windows ? "py/python._pth" : "py/bin/python3._pth");
    here.machine.file(file, input).env("PYTHONPATH", here.path("ignored"));

    const cpy::config config = here.command();
    const prediction outcome = predict(config, here.machine, here.target);
    const std::string_view contents = split(input, '\0')[0];
    if (!outcome || contents.empty()) return;
    HOLDS(outcome->get<"isolated">() == true && outcome->get<"safe_path">());
    HOLDS(agree(outcome, here.with_file(config, file, "# other\r\n" + replaced(input, '\n', "\t# other\r\n"))));

    if (!pf::is_ascii(contents)) return;
    pf::list<pf::text> expected;
    bool imports_site = false;
    for (const std::string_view line : split(contents, '\n')) {
        const std::string_view entry = stripped(line.substr(0, line.find('#')));
        imports_site = imports_site || entry == "import site";
        if (!entry.empty() && !entry.starts_with("import "))
            expected.push_back(here.syntax.join(here.syntax.parent(file), entry));
    }
    HOLDS(outcome->get<"module_search_paths">() == expected && outcome->get<"site_import">() == imports_site);
}
