#pragma once

#include <preflight/cpython/model/paths/disk.hpp>

namespace preflight::cpython::detail {

/// What the first half of the path search hands to the second.
struct program_location {
    text library;
    text legacy_path;
    text executable_dir; ///< where the search for landmarks starts
    text real_dir;       ///< where a build tree is looked for
    text venv;
    text pth; ///< the contents of the ._pth file
    bool has_own_home = false;
    bool uses_environment = false;
};

/// The first half of the path search: which program is running, and which files beside it have a say.
template <exposure E>
class program_search : disk, public program_location {
public:
    using disk::disk;

    /// False if a file stops CPython.
    PREFLIGHT_COLD constexpr bool run() noexcept {
        uses_environment = r.on("use_environment");
        if (windows() || apple()) real_executable_ = r.fact(question::process);
        if (windows() || (E.other_platforms && r.target.build.framework)) library = r.fact(question::library);
        if constexpr (E.foreign_paths) read_legacy_calls();
        name_program();
        find_executable();
        if constexpr (E.foreign_paths) obey_launcher();

        has_own_home = !r.string("home").empty();
        if constexpr (E.environment) read_home_variable();
        if (legacy_path.empty() && (r.minor() >= 14 || r.string("home").empty())) read_venv();
        if (!r.outcome.problems.empty()) return false;
        find_real_location();
        if (legacy_path.empty() && !has_own_home) read_pth();
        return r.outcome.problems.empty();
    }

private:
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool windows() const noexcept { return E.other_platforms && is_windows; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool apple() const noexcept {
        return E.other_platforms && r.target.is_apple();
    }

    PREFLIGHT_COLD constexpr void read_legacy_calls() noexcept {
        if (r.on("own_installation")) return;
        constexpr field_id ids[] = {"program_name", "home"};
        constexpr const char* calls[] = {"Py_SetProgramName", "Py_SetPythonHome"};
        for (std::size_t i = 0; i < 2; ++i) {
            const text given = r.fact(question::legacy, calls[i]);
            if (!given.empty() && r[ids[i]].is_unset) r.put(ids[i], given, calls[i], source::implied);
        }
        legacy_path = r.fact(question::legacy, "Py_SetPath");
        r.trace().has_legacy_path = !legacy_path.empty();
        if (!legacy_path.empty()) r.put_if_unset("stdlib_dir", r.fact(question::legacy, calls[1]), "Py_SetPath");
    }

    PREFLIGHT_COLD constexpr void read_home_variable() noexcept {
        if (has_own_home || !uses_environment || !legacy_path.empty()) return;
        if (const std::string_view home = r.variable("PYTHONHOME"); !home.empty())
            r.put("home", home, "PYTHONHOME", source::environment);
    }

    [[nodiscard]] constexpr std::string_view default_name() const noexcept { return windows() ? "python" : "python3"; }

    PREFLIGHT_COLD constexpr void name_program() noexcept {
        const text& name = r.string("program_name");
        if (name.empty() && !r["orig_argv"].items.empty()) r.put("program_name", r["orig_argv"].items[0], "argv[0]");
        if (name.empty()) r.put("program_name", default_name(), "", source::default_value);
        const std::string_view suffix = r.target.build.exe_suffix;
        if (suffix.empty() || has_suffix(name, suffix)) return;
        if (const text full = concat({name, suffix}); is_executable<E>(full)) r["program_name"].string = full;
    }

    PREFLIGHT_COLD constexpr void find_executable() noexcept {
        const text& name = r.string("program_name");
        const text& executable = r.string("executable");
        if (executable.empty() && !legacy_path.empty()) r.put("executable", real_executable_, "the running program");
        if (executable.empty() && contains(name, r.syntax.separator()))
            r.put("executable", r.absolute(r.syntax.normal(name)), "program_name");
        if (executable.empty())
            r.put("executable", real_executable_, "the running program");
        else if (apple())
            real_executable_ = executable;
        if constexpr (E.foreign_paths) // otherwise `own_installation` has named one
            if (executable.empty()) search_for_program(name);
    }

    PREFLIGHT_COLD constexpr void search_for_program(std::string_view name) noexcept {
        const std::string_view directories = r.variable("PATH");
        for (pieces directory(directories, r.syntax.delimiter()); !directories.empty() && directory.next();) {
            const text candidate = join(*directory, name);
            if (!note(candidate, "executable on PATH", is_executable<E>(candidate))) continue;
            r.put("executable", candidate, "found on PATH");
            return;
        }
        r["executable"].from.become(source::computed, "not found on PATH");
        real_dir = executable_dir = r.absolute({});
    }

    /// These two variables act even on an isolated interpreter.
    PREFLIGHT_COLD constexpr void obey_launcher() noexcept {
        if (r.trace().hides_launcher) return;
        const char* key = r.variable("PYTHONEXECUTABLE").empty() ? "__PYVENV_LAUNCHER__" : "PYTHONEXECUTABLE";
        const std::string_view launcher = r.variable(key);
        if (launcher.empty()) return;
        text base = r.string("executable");
        if (apple() && r.target.build.framework)
            base = concat({parent(library), "/bin/python3.", to_text(r.minor())});
        else if (r.minor() >= 13 && !real_executable_.empty())
            base = real_executable_;
        r.put("base_executable", base, "the program behind the launcher");
        if (real_executable_.empty()) real_executable_ = base;
        r.put("executable", launcher, key, source::environment);
        executable_dir = parent(launcher);
    }

    PREFLIGHT_COLD constexpr void read_venv() noexcept {
        const text beside = executable_dir.empty() ? parent(r.string("executable")) : executable_dir.view();
        const std::string_view candidates[] = {parent(beside), beside};
        for (const std::string_view directory : candidates) {
            const text path = join(directory, "pyvenv.cfg");
            const answer file = read(path, "virtual environment file", false);
            if (file.status == finding::failed) return;
            if (file.status != finding::found) continue;
            r.trace().venv_file = path;
            venv = directory;
            for (pieces line(file.value, '\n'); r.string("home").empty() && line.next();) {
                const halves entry = cut(*line, '=');
                if (!entry.found || !same_ignoring_case(strip(entry.before), "home")) continue;
                real_dir = executable_dir = from_utf8<E>(strip(entry.after));
                if (r.string("base_executable").empty()) find_base_executable();
                break;
            }
            return;
        }
    }

    /// A linked executable leads to its base; a copied one is looked for in the environment's home, by likely names.
    PREFLIGHT_COLD constexpr void find_base_executable() noexcept {
        const text& executable = r.string("executable");
        text base = follow_links(executable);
        if (same(base, executable)) {
            base = join(executable_dir, r.syntax.leaf(executable));
            const text names = concat({"python3 python3.", to_text(r.minor())});
            for (pieces name(names, ' '); !windows() && !is_file(base) && name.next();) {
                text candidate = join(executable_dir, concat({*name, r.target.build.exe_suffix}));
                if (is_file(candidate)) base = std::move(candidate);
            }
        }
        r.put("base_executable", base, "pyvenv.cfg");
        if (r.minor() >= 15 && is_file(base)) real_dir = executable_dir = parent(base);
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr text windows_real_path(std::string_view path) noexcept {
        const bool follows = r.minor() > 11 || r.target.version.micro >= 8;
        answer real = ask(question::real_path, follows ? path : "");
        if (real.status != finding::found || same_ignoring_case(real.value, path)) return path;
        return std::move(real.value);
    }

    /// On POSIX only the last component is followed. A path that cannot be followed stays as it is.
    [[nodiscard]] PREFLIGHT_COLD constexpr text follow_links(std::string_view start) noexcept {
        if constexpr (E.other_platforms)
            if (is_windows) return windows_real_path(start);
        text path = start;
        for (int followed = 0; followed < 40; ++followed) {
            answer link = ask(question::link, path);
            if (link.status != finding::found) return path;
            if (!r.syntax.is_absolute(link.value))
                link.value = join(contains(path, '/') ? parent(path) : path.view(), link.value);
            path = std::move(link.value);
        }
        return start;
    }

    PREFLIGHT_COLD constexpr void find_real_location() noexcept {
        const text& executable = r.string("executable");
        if (r.string("base_executable").empty())
            r.put("base_executable", executable.empty() ? real_executable_.view() : executable.view(), "executable");
        real_executable_ = follow_links(real_executable_.empty() ? r.string("base_executable") : real_executable_);
        if (executable_dir.empty() && apple() && !library.empty() && has(parent(library), landmark::stdlib))
            real_dir = executable_dir = follow_links(parent(library));
        if (executable_dir.empty() && (r.minor() < 13 || !real_executable_.empty()))
            real_dir = executable_dir = parent(real_executable_);
        if (real_dir.empty()) real_dir = parent(real_executable_);
    }

    PREFLIGHT_COLD constexpr void read_pth() noexcept {
        const std::string_view programs[] = {library, r.string("executable"), real_executable_};
        for (std::string_view program : programs) {
            if (program.empty()) continue;
            if (windows() && (has_suffix(program, "exe") || has_suffix(program, "dll")))
                program = first_part(program, contains(program, '.') ? find_last(program, '.') : 0);
            const text path = concat({program, "._pth"});
            answer file = read(path, "path file", true);
            if (!r.outcome.problems.empty()) return;
            if (file.status != finding::found) continue;
            r.trace().pth_file = path;
            pth = std::move(file.value);
            if (parent(path).empty()) return;
            uses_environment = false;
            r.put("home", parent(path), "the ._pth file");
            return;
        }
    }

    text real_executable_;
};

} // namespace preflight::cpython::detail
