#pragma once

#include <preflight/cpython/model/diagnosis/site.hpp>

namespace preflight::cpython::detail {

/// Whether the search path holds what CPython needs in order to start, and if not, why not.
template <exposure E>
class stdlib_diagnosis : site_search {
public:
    using site_search::site_search;

    PREFLIGHT_COLD constexpr void run() noexcept {
        const location package = find("encodings/__init__");
        if (package.status == finding::missing) {
            report_missing();
            return;
        }
        const text& home = r.trace().startup_paths[package.entry];
        for (std::size_t entry = 0; entry <= package.entry; ++entry) {
            if constexpr (E.encodings)
                if (!is_encodable(entry)) return;
            if (entry == package.entry || find_in(entry, "encodings").status != finding::found) continue;
            r.report(severity::error, "stdlib-shadowed",
                     "The module encodings in {q} hides the package of the standard "
                     "library. Rename it, or take the directory off the path.",
                     {r.trace().startup_paths[entry]});
        }
        if (!is_usable(package, "encodings")) return;
        if constexpr (E.encodings)
            if (!check_cache_prefix(package)) return;
        require(find_in(package.entry, "encodings/aliases"), "encodings.aliases", home);
        constexpr field_id encodings[] = {"filesystem_encoding", "stdio_encoding"};
        for (const field_id id : encodings) {
            const codec needed = codec_named<E.encodings>(r, r.string(id));
            if (needed.type == codec::kind::unknown) continue;
            const text module = concat({"encodings/", needed.module});
            if (!require(find_in(package.entry, module), module, home)) return;
            if (E.encodings && needed.type == codec::kind::multibyte) require_extension("_multibytecodec", home);
            if (r.string(encodings[0]) == r.string(encodings[1])) break;
        }
        if constexpr (E.encodings) {
            check_later_imports(package.entry);
            check_profiler(home);
        }
        if constexpr (E.unfrozen)
            if (!r.on("use_frozen_modules")) require_unfrozen(home);
        if (r.on("site_import")) check_site_codecs(package.entry);
        if (r.on("site_import")) check_site(package.entry);
        check_surroundings(home);
    }

private:
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool windows() const noexcept { return E.other_platforms && is_windows; }

    PREFLIGHT_COLD constexpr bool report_unencodable(std::string_view path) noexcept {
        r.report(severity::error, "unencodable-path",
                 "The search path has {q}, which Python cannot use with {} and {}. Rename it, or use UTF-8 mode and "
                 "leave those two fields out.",
                 {plain(path), r.shown("filesystem_encoding"), r.shown("filesystem_errors")});
        return false;
    }

    PREFLIGHT_COLD constexpr bool is_encodable(std::size_t entry) noexcept {
        const text& path = r.trace().startup_paths[entry];
        const bool escapes = windows() || same(r.string("filesystem_errors"), "surrogateescape");
        const bool is_lost = !escapes && !is_decodable(path) &&
                             (same(r.string("filesystem_errors"), "strict") || kind(path) != finding::missing);
        if (is_lost || contains(path, '\0')) return report_unencodable(path);
        if (windows() || !same(r.string("filesystem_errors"), "strict")) return true;
        // Importing lists the directory, and decodes every name in it.
        const answer odd = ask(question::odd_name, r.syntax.normal(r.absolute(path)));
        return is_decodable(r.syntax.leaf(odd.value)) || report_unencodable(odd.value);
    }

    /// Source files are imported through their cached bytecode, whose path has to be encoded even if it is not there.
    PREFLIGHT_COLD constexpr bool check_cache_prefix(const location& package) noexcept {
        const text& prefix = r.string("pycache_prefix");
        if (windows() || !same(r.string("filesystem_errors"), "strict") || is_decodable(prefix) ||
            !holds_file(r.trace().startup_paths[package.entry], "encodings/__init__.py"))
            return true;
        r.report(severity::error, "unencodable-path",
                 "{} is not text, so Python cannot use it with {}. Rename it, or leave that field out.",
                 {r.shown("pycache_prefix"), r.shown("filesystem_errors")});
        return false;
    }

    /// Whether a path that the locale decoded comes out differently once filesystem_encoding takes over.
    [[nodiscard]] PREFLIGHT_COLD constexpr bool is_recoded([[maybe_unused]] std::string_view path) const noexcept {
        if constexpr (E.encodings) {
            if (windows() || is_ascii(path) || uses_codec("ascii") || uses_codec(r.string("filesystem_encoding")))
                return false;
            if (!uses_codec("utf-8")) return true;
            for (std::size_t i = 0; i < path.size(); ++i)
                if (first_code_point(rest_from(path, i)).length > 1) return true;
        }
        return false;
    }

    /// Imports that come after filesystem_encoding has taken over.
    PREFLIGHT_COLD constexpr void check_later_imports(std::size_t last) noexcept {
        const bool imports_later = r.string("stdio_encoding") != r.string("filesystem_encoding") ||
                                   (!r.on("use_frozen_modules") && (r.minor() < 14 || r.on("site_import")));
        for (std::size_t entry = 0; imports_later && entry <= last; ++entry) {
            const text& path = r.trace().startup_paths[entry];
            const bool is_consulted =
                entry == last || (!r.on("use_frozen_modules") && same(r.string("filesystem_encoding"), "ascii"));
            if (is_consulted && is_recoded(path)) report_unencodable(path);
        }
    }

    /// Whether this is fatal depends on the build having the trampoline, which cannot be told.
    PREFLIGHT_COLD constexpr void check_profiler(std::string_view home) noexcept {
        if (!r.on("perf_profiling") || is_decodable(home)) return;
        r.report(severity::warning, "unencodable-path",
                 "{} fails in any function from {q}, whose path is not text, and so may stop the start. Rename it.",
                 {r.shown("perf_profiling"), home});
    }

    /// These are needed only if site comes across a .pth file.
    PREFLIGHT_COLD constexpr void check_site_codecs(std::size_t entry) noexcept {
        const text& home = r.trace().startup_paths[entry];
        std::string_view module = "utf_8_sig";
        if constexpr (E.before_3_12)
            if (r.minor() < 12)
                module = find_codec(r.fact(question::codeset, r.trace().locale), r.values().facts()).module;
        if (module.empty() ||
            (!is_recoded(home) && find_in(entry, concat({"encodings/", module})).status != finding::missing))
            return;
        for (const text& directory : site_directories<E>()) {
            const text file = pth_file_in(directory);
            if (file.empty() || is_recoded(file)) continue;
            r.report(severity::error, "stdlib-incomplete",
                     "site needs encodings/{} to read {q}, and it cannot be imported from {q}. Put it there.",
                     {module, file, home});
            return;
        }
        r.report(severity::warning, "stdlib-incomplete",
                 "encodings/{} cannot be imported from {q}, so any .pth file will stop site. Put it there.",
                 {module, home});
    }

    /// From 3.12 on, an extension module's path has to be text.
    PREFLIGHT_COLD constexpr bool require_extension(std::string_view module, std::string_view home) noexcept {
        const std::size_t entry = find_extension(module);
        if (entry == not_found) return require({}, module, home);
        if constexpr (E.encodings)
            for (std::size_t earlier = 0; entry != built_in && earlier < entry; ++earlier)
                if (!is_encodable(earlier)) return false;
        if (entry == built_in || r.minor() < 12 || is_decodable(r.trace().startup_paths[entry])) return true;
        return report_unencodable(r.trace().startup_paths[entry]);
    }

    /// Whether the filters turn a RuntimeWarning from site into an exception.
    PREFLIGHT_COLD constexpr bool warnings_are_errors() noexcept {
        bool raises = false;
        for (const text& filter : r["warnoptions"].items) {
            const halves action = cut(trim(filter), ':');
            if (action.after.empty() || is_one_of(action.after, ": :Warning :RuntimeWarning"))
                raises = starts_with(action.before, "e");
        }
        return raises;
    }

    PREFLIGHT_COLD constexpr void check_site(std::size_t entry) noexcept {
        const text& home = r.trace().startup_paths[entry];
        const environment seen = site_venv();
        const text& venv = seen.prefix;
        const text& path = seen.settings;
        if (path.empty()) return;
        if constexpr (E.encodings)
            if (!require(find_in(entry, "encodings/utf_8"), "encodings/utf_8", home)) return;
        const answer file = ask(question::contents, path);
        if (file.status != finding::found || (file.value.size() < most_read && !is_utf8(file.value))) {
            r.report(severity::error, "venv-unreadable",
                     "{q} {}, which stops site. Repair it, or create the environment again.",
                     {path, file.status == finding::found ? "is not UTF-8" : "cannot be read"});
        } else if (r.minor() >= 14 && !(same(r.string("prefix"), venv) && same(r.string("exec_prefix"), venv))) {
            if (require(find("warnings"), "warnings", home)) require(find("_py_warnings"), "_py_warnings", home);
            r.report(warnings_are_errors() ? severity::error : severity::warning, "venv-misplaced",
                     "site takes {q} for a virtual environment, but {}, and says so in a RuntimeWarning. Keep "
                     "pyvenv.cfg one directory above the executable, and name that by its absolute path.",
                     {venv, r.shown("prefix")});
        }
    }

    PREFLIGHT_COLD constexpr bool is_usable(const location& found, std::string_view module) noexcept {
        const text& entry = r.trace().startup_paths[found.entry];
        if (found.compiled_for != 0 && found.compiled_for != r.minor()) {
            r.report(severity::error, "stdlib-version",
                     "The module {} in {q} is not compiled for Python 3.{}. Use the standard library of that version.",
                     {module, entry, to_text(r.minor())});
            return false;
        }
        if (found.status != finding::compressed) return true;
        if (has_extension("zlib")) return require_extension("zlib", entry);
        r.report(severity::error, "stdlib-compressed",
                 "The standard library in {q} is compressed, and zlib is neither built in nor in {}. Store the zip "
                 "without compression, or put lib-dynload on the path.",
                 {entry, quoted(r["module_search_paths"].items)});
        return false;
    }

    PREFLIGHT_COLD constexpr bool require(const location& found, std::string_view module,
                                          std::string_view home) noexcept {
        if (found.status != finding::missing) return is_usable(found, module);
        r.report(severity::error, "stdlib-incomplete",
                 "The standard library in {q} lacks {}, which Python needs as it starts. Put it back.", {home, module});
        return false;
    }

    PREFLIGHT_COLD constexpr void require_unfrozen(std::string_view home) noexcept {
        text modules = "codecs";
        if (r.minor() < 14) modules += " io abc";
        if (r.on("site_import"))
            modules += windows() ? " site os ntpath"
                                 : " site os abc stat posixpath genericpath _collections_abc _sitebuiltins";
        for (pieces module(modules, ' '); module.next() && require(find(*module), *module, home);) {
        }
    }

    /// 3.15 warns of missing libraries, and crashes if that names a prefix which is not text. A home is shown escaped.
    PREFLIGHT_COLD constexpr void check_path_warning(bool has_extensions) noexcept {
        const bool was_searched = same(r["module_search_paths"].from.detail, "the path search");
        if (r.minor() < 15 || !was_searched || !r.on("pathconfig_warnings") || !r.string("home").empty()) return;
        bool has_library = is_directory(r.string("stdlib_dir"));
        for (const text& entry : r.trace().startup_paths)
            has_library = has_library || (ends_with(entry, zip) && is_file(entry));
        const field_id named = has_library ? field_id("exec_prefix") : field_id("prefix");
        if ((has_library && has_extensions) || is_decodable(r.string(named))) return;
        r.report(severity::error, "unencodable-path",
                 "{} lacks its libraries, and Python crashes as it warns of that, since the path is not text. "
                 "Mend it, or set pathconfig_warnings = false.",
                 {r.shown(named)});
    }

    PREFLIGHT_COLD constexpr void check_surroundings(std::string_view home) noexcept {
        // What follows the version, as in python3.14-slim or python3.14.2, says nothing against it.
        const std::string_view leaf = r.syntax.leaf(home);
        std::size_t end = 8;
        while (end < leaf.size() && (is_digit(leaf[end]) || leaf[end] == 't')) ++end;
        const std::string_view folder = first_part(leaf, end);
        if (starts_with(folder, "python3.") && end > 8 && !same(folder, versioned)) {
            r.report(severity::warning, "stdlib-version",
                     "The standard library in {q} is named for another Python than {}. Expect imports to fail.",
                     {home, versioned});
        }
        if (windows() || r.on("_is_python_build")) return;
        bool has_extensions = false;
        for (const text& entry : r.trace().startup_paths)
            has_extensions = has_extensions || (contains(r.syntax.leaf(entry), "lib-dynload") && is_directory(entry));
        if constexpr (E.path_warnings) check_path_warning(has_extensions);
        if (has_extensions || has_extension("_ctypes")) return;
        r.report(severity::warning, "extensions-missing",
                 "No lib-dynload directory is in {}, so modules such as _ctypes will not import. Add it, or mend {}.",
                 {r.shown("module_search_paths"), r.shown("exec_prefix")});
    }

    /// The field that decided where CPython looks.
    PREFLIGHT_COLD constexpr field_id culprit() noexcept {
        constexpr field_id suspects[] = {"module_search_paths", "stdlib_dir", "platlibdir", "home",
                                         "base_prefix",         "prefix"};
        if (!r["module_search_paths"].from.detail.empty() &&
            !same(r["module_search_paths"].from.detail, "the path search"))
            return suspects[0];
        if (r["module_search_paths_set"].from.is_chosen()) return suspects[0];
        for (const field_id id : suspects)
            if (r[id].from.is_chosen()) return id;
        return r.string("home").empty() ? suspects[r.minor() >= 14 ? 4 : 5] : suspects[3];
    }

    PREFLIGHT_COLD constexpr text advice(field_id id) noexcept {
        if (id.position == field_id("module_search_paths").position)
            return "List the standard library there too; to add to the default paths, use extra_paths.";
        const text& prefix = r.string(r.minor() >= 14 ? field_id("base_prefix") : field_id("prefix"));
        if (!r.trace().startup_paths.empty() && contains(r.trace().startup_paths.back(), '\0'))
            return "The path is not ASCII, and the locale cannot encode it. Set utf8_mode = true.";
        if (holds_file(prefix, "pyvenv.cfg"))
            return format("{q} is a virtual environment, not an installation. Give it as venv instead.", {prefix});
        if (const text other = other_version_in(prefix, "/os.py"); !other.empty()) {
            return format("{q} holds Python {}, and this program embeds {}. Name an installation of that version.",
                          {prefix, other, rest_from(versioned, 6)});
        }
        text state = fault_of_directory(prefix, "");
        if (!state.empty()) state = format("That path {}. ", {state});
        const text tidy = r.syntax.normal(prefix);
        if (const std::string_view nearby = search_up(parent(tidy), landmark::stdlib); !nearby.empty())
            return format("{}The prefix of the installation there is {q}: use that as home.", {state, nearby});
        return format("{}Set home or bundle to the directory that has {} in it.", {state, printable(stdlib)});
    }

    PREFLIGHT_COLD constexpr void report_missing() noexcept {
        if (r.trace().uses_build && !r.target.build.is_known && r.string("base_prefix").empty()) {
            r.report(severity::warning, "prefix-unknown",
                     "No standard library was found, and the prefix compiled into libpython is not known, so the "
                     "start cannot be checked. Set home or bundle.",
                     {});
            return;
        }
        const field_id id = culprit();
        text through;
        const text& file = r.trace().pth_file.empty() ? r.trace().venv_file : r.trace().pth_file;
        if (!file.empty()) through = format(" {q} had a say.", {file});
        r.report(severity::error, "stdlib-missing",
                 "The standard library is not where {} leads: the package encodings is in none of {}.{} {}",
                 {r.shown(id), quoted(r["module_search_paths"].items), through, advice(id)});
    }
};

} // namespace preflight::cpython::detail
