#pragma once

#include <preflight/cpython/model/paths/disk.hpp>

namespace preflight::cpython::detail {

/// Turns `own_installation`, `bundle` and `venv` into the fields that CPython understands.
template <exposure E>
class installation_search : public disk {
public:
    using disk::disk;

    PREFLIGHT_COLD constexpr void run() noexcept {
        const bool has_bundle = !r.string("bundle").empty();
        r.trace().hides_launcher = true;
        if constexpr (E.bundle)
            if (has_bundle) use_bundle(r.syntax.normal(r.absolute(r.string("bundle"))));
        if constexpr (E.venv)
            if (!r.string("venv").empty()) use_venv(r.syntax.normal(r.absolute(r.string("venv"))));
        if (!r.on("own_installation") && !has_bundle) return;

        std::string_view home = cut(r.string("home"), r.syntax.delimiter()).before;
        if (home.empty()) home = r.string("prefix");
        if (E.environment && home.empty() && r.on("use_environment") && !r.on("isolated"))
            home = cut(r.variable("PYTHONHOME"), r.syntax.delimiter()).before;
        text prefix = home;
        if (prefix.empty() && !r.on("_is_python_build")) prefix = use_own_installation();
        use_executable(prefix, has_bundle ? "bundle" : "own_installation");
    }

private:
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool windows() const noexcept { return E.other_platforms && is_windows; }

    PREFLIGHT_INLINE constexpr void complain(const char* rule, const char* pattern, format_arguments details) noexcept {
        r.report(severity::error, rule, pattern, details);
    }
    [[nodiscard]] PREFLIGHT_INLINE constexpr text below(std::string_view base,
                                                        std::string_view relative) const noexcept {
        return r.syntax.join(base, relative);
    }

    /// A prefix with the delimiter in its name would be split as a home, so it goes into the two prefixes.
    PREFLIGHT_COLD constexpr void put_home(std::string_view prefix, const char* reason) noexcept {
        const bool would_split = contains(prefix, r.syntax.delimiter()) || !r.string("exec_prefix").empty();
        r.put(would_split ? field_id("prefix") : field_id("home"), prefix, reason, source::implied);
        // Named, so that the start does not depend on the name compiled into libpython.
        r.put_if_unset("platlibdir", platlibdir, reason);
        if (would_split && r.string("exec_prefix").empty()) r.put("exec_prefix", prefix, reason, source::implied);
    }

    PREFLIGHT_COLD constexpr bool is_prefix(std::string_view directory) noexcept {
        return has(directory, landmark::stdlib) || has(directory, landmark::zip);
    }

    /// The prefix of a standard library that lies directly in `directory`, which may be lib64 or have any name.
    PREFLIGHT_COLD constexpr bool adopt_library_directory(std::string_view directory, const char* reason) noexcept {
        const std::string_view name = r.syntax.leaf(directory);
        if (windows() || !r["platlibdir"].is_unset || same(name, platlibdir) || parent(directory).empty()) return false;
        const text sign = below(directory, concat({versioned, "/os.py"}));
        if (!note(sign, "standard library", is_file(sign))) return false;
        r.put("platlibdir", name, reason, source::implied);
        put_home(parent(directory), reason);
        return true;
    }

    PREFLIGHT_COLD constexpr text use_own_installation() noexcept {
        constexpr const char* reason = "own_installation";
        const text library = r.fact(question::library);
        for (std::string_view directory = parent(library); !directory.empty(); directory = parent(directory)) {
            if (is_prefix(directory)) {
                put_home(directory, reason);
                return directory;
            }
            if (adopt_library_directory(directory, reason)) return parent(directory);
        }
        r.trace().uses_build = true;
        const std::string_view compiled = r.target.build.prefix;
        if (!compiled.empty() && is_prefix(compiled)) put_home(compiled, reason);
        return compiled.empty() ? parent(library) : compiled;
    }

    /// Always names an executable, if need be one that is not there, since CPython would search PATH otherwise.
    PREFLIGHT_COLD constexpr void use_executable(std::string_view prefix, const char* reason) noexcept {
        const bool names_program = contains(r.string("program_name"), r.syntax.separator());
        const bool has_venv = r["executable"].from.kind == source::implied;
        if (!has_venv && (!r.string("executable").empty() || names_program)) return;
        text name = concat({"bin/", versioned, r.target.debug ? "d" : ""});
        if (windows())
            name = concat({r.target.free_threaded ? versioned.view() : "python", r.target.debug ? "_d.exe" : ".exe"});
        // Below a file, the search for pyvenv.cfg that 3.14 and later make despite a home would fail, and hide the real
        // mistake.
        if (r.minor() >= 14 && is_file(prefix)) prefix = parent(prefix);
        const text path = r.absolute(below(prefix, name));
        const bool exists = note(path, "executable", is_executable<E>(path));
        if (!has_venv) {
            r.put("executable", path, reason, source::implied);
            r.trace().lacks_executable = !exists;
        } else if (exists && r.string("base_executable").empty()) {
            r.put("base_executable", path, reason, source::implied);
        }
    }

    PREFLIGHT_COLD constexpr void use_bundle(const text& bundle) noexcept {
        constexpr const char* reason = "bundle";
        const bool is_archive = is_file(bundle);
        if (!is_archive && is_prefix(bundle) && (!windows() || has(bundle, landmark::stdlib))) {
            put_home(bundle, reason);
            return;
        }
        if (!is_archive && adopt_library_directory(below(bundle, "lib64"), reason)) return;

        // Not laid out as a prefix: the bundle is the standard library itself, or holds it as a zip.
        const text inner_zip = below(bundle, r.syntax.leaf(zip));
        const bool has_inner_zip = !is_archive && note(inner_zip, "zipped standard library", is_file(inner_zip));
        if (!is_archive && !has_inner_zip && !holds_directory(bundle, {"encodings"})) {
            text fault = fault_of_directory(bundle, "holds no standard library");
            if (const text other = other_version_in(bundle, "/os.py"); !other.empty())
                fault = format("holds Python {}, and this program embeds {}", {other, rest_from(versioned, 6)});
            complain("bundle-missing",
                     "{} {}. It must be a prefix with {} or {} in it, a standard library, or a zip of one.",
                     {r.shown("bundle"), fault, printable(stdlib), printable(zip)});
        }
        const std::string_view folder = is_archive ? parent(bundle) : bundle.view();
        put_home(folder, reason);
        if (r.on("module_search_paths_set")) return;
        list<text> paths;
        if (has_inner_zip) paths.push_back(inner_zip);
        paths.push_back(bundle);
        const text places = concat({"lib-dynload ", versioned, "/lib-dynload DLLs"});
        for (pieces name(places, ' '); name.next();)
            if (text path = below(folder, *name); is_directory(path)) paths.push_back(std::move(path));
        if (!is_archive && !has_inner_zip && r.minor() >= 13) r.put_if_unset("stdlib_dir", bundle, reason);
        r.put("module_search_paths", std::move(paths), reason);
        r.put("module_search_paths_set", 1, reason, source::implied);
    }

    /// The version that a pyvenv.cfg states, in the words of venv, virtualenv or uv.
    [[nodiscard]] PREFLIGHT_COLD constexpr text stated_version(std::string_view settings) const noexcept {
        for (pieces line(settings, '\n'); line.next();) {
            const halves entry = cut(*line, '=');
            if (!is_one_of(strip(entry.before), "version version_info")) continue;
            const halves major = cut(strip(entry.after), '.');
            return concat({major.before, ".", cut(major.after, '.').before});
        }
        return {};
    }

    PREFLIGHT_COLD constexpr void use_venv(const text& venv) noexcept {
        const text settings_path = below(venv, "pyvenv.cfg");
        const bool is_virtual = note(settings_path, "virtual environment file", is_file(settings_path));
        if (!is_virtual && !holds_directory(venv, {"conda-meta"})) {
            const bool is_inside =
                holds_file(parent(venv), "pyvenv.cfg") || holds_file(parent(parent(venv)), "pyvenv.cfg");
            const char* fault = fault_of_directory(venv, "has neither pyvenv.cfg nor conda-meta in it");
            complain("venv-missing", "{} {}. {}",
                     {r.shown("venv"), is_inside ? "is inside an environment" : fault,
                      is_inside ? "Name the directory that has pyvenv.cfg."
                                : "Create it with python -m venv, or name another."});
            return;
        }
        const std::string_view ours = rest_from(versioned, 6);
        text theirs;
        if (is_virtual) theirs = stated_version(ask(question::contents, settings_path).value);
        const bool has_our_folder =
            windows() ? is_virtual || holds_file(venv, concat({"python3", to_text(r.minor()), ".dll"}))
                      : holds_directory(venv, {"lib/", versioned, "/site-packages"});
        if (!has_our_folder) {
            if (text found = other_version_in(venv, "/site-packages"); !found.empty()) theirs = std::move(found);
            if (theirs.empty() && !is_virtual) theirs = "of another version, or none";
        }
        const bool matches =
            theirs.empty() || same(theirs, ours) || (has_our_folder && same(concat({theirs, "t"}), ours));
        if (!matches) {
            complain("venv-version", "{} is made for Python {}, and this program embeds {}. Create it again with {}.",
                     {r.shown("venv"), printable(theirs), ours, versioned});
        }
        const char* program = is_virtual ? "Scripts\\python.exe" : "python.exe";
        r.put("executable", below(venv, windows() ? program : "bin/python"), "venv", source::implied);
        if (is_virtual) return;
        if (!r.string("home").empty() || !r.string("prefix").empty()) {
            complain("venv-missing", "{} is a conda environment, which is an installation of its own. Leave out {}.",
                     {r.shown("venv"), r.string("bundle").empty() ? "home and prefix" : "bundle"});
        }
        put_home(venv, "venv");
        // The site that is frozen into Debian's libpython looks for site-packages only in a virtual environment.
        if (windows() || !r.on("site_import")) return;
        r["site_dirs"].items.push_back(below(venv, concat({stdlib, "/site-packages"})));
        if (!r["site_dirs"].from.is_chosen()) r["site_dirs"].from.become(source::implied, "venv");
    }
};

} // namespace preflight::cpython::detail
