#pragma once

#include <preflight/cpython/model/paths/program.hpp>

namespace preflight::cpython::detail {

/// The second half of the path search: the prefixes, and from them the module search path.
template <exposure E>
class path_search : disk, program_location {
public:
    PREFLIGHT_COLD constexpr path_search(resolving& state, program_location&& found) noexcept
        : disk(state), program_location(std::move(found)) {}

    PREFLIGHT_COLD constexpr bool run() noexcept {
        for (const field_id id : prefix_fields) given_.push_back(r.string(id));
        if (r.minor() < 13) r.put("stdlib_dir", "", "");
        has_own_stdlib_ = !r.string("stdlib_dir").empty();

        if ((!has_own_home && !real_dir.empty() && legacy_path.empty()) || r.on("_is_python_build")) find_build_tree();
        if (!r.outcome.problems.empty()) return false;
        if (!has_legacy_path()) {
            find_prefix();
            find_exec_prefix();
        } else {
            r.put("prefix", "", "Py_SetPath");
            r.put("exec_prefix", "", "Py_SetPath");
        }
        if (r.minor() >= 14) enter_venv();
        list_search_paths();
        if (!windows() && !build_tree_.empty()) restore_installed_prefixes();
        if (r.minor() < 14) default_base_prefixes();
        if (!pth.empty()) obey_pth();
        r.put("platlibdir", platlibdir, "the build");
        r.put_if_unset("stdlib_dir", "", "not found");
        if (!r.too_long.empty()) {
            return r.refuse("path-too-long", "The path {q} is too long: Python cannot join more than 4096 characters.",
                            {r.too_long});
        }
        r.trace().startup_paths = r["module_search_paths"].items;
        if constexpr (E.encodings) remove_marks();
        return true;
    }

private:
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool windows() const noexcept { return E.other_platforms && is_windows; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool has_legacy_path() const noexcept {
        return E.foreign_paths && !legacy_path.empty();
    }

    static constexpr field_id prefix_fields[] = {"prefix", "exec_prefix", "base_prefix", "base_exec_prefix"};

    constexpr bool lacks(field_id id) noexcept { return r.string(id).empty(); }
    PREFLIGHT_COLD constexpr void offer(field_id id, std::string_view value, const char* reason) noexcept {
        if (lacks(id)) r.put(id, value, reason);
    }
    PREFLIGHT_COLD constexpr std::string_view compiled_in(const held_text& value) noexcept {
        r.trace().uses_build = true;
        return value;
    }
    PREFLIGHT_COLD constexpr void put_stdlib(std::string_view directory, const char* reason) noexcept {
        if (!has_own_stdlib_) r.put("stdlib_dir", directory, reason);
    }

    /// Patch releases of 2026 stopped taking Modules/Setup.local for a sign of a build tree.
    [[nodiscard]] constexpr bool trusts_setup_local() const noexcept {
        constexpr int first_without[] = {16, 14, 15, 7};
        const int micro = r.target.version.micro;
        if (r.minor() < oldest_minor || r.minor() > 14) return false;
        return micro < 0 ? r.minor() == 11 : micro < first_without[r.minor() - oldest_minor];
    }

    PREFLIGHT_COLD constexpr void find_build_tree() noexcept {
        const answer file = read(join(real_dir, "pybuilddir.txt"), "build tree file", false);
        if (file.status == finding::found) {
            halves line = cut(file.value, '\n');
            while (line.found && ends_with(line.before, "\r")) line.before.remove_suffix(1);
            extensions_dir_ = real_dir;
            if (!file.value.empty()) extensions_dir_ = join(real_dir, from_utf8<E>(line.before));
        } else {
            const text sign =
                concat({windows() ? r.target.build.vpath.view() : "", windows() ? "\\" : "", "Modules/Setup.local"});
            if (!trusts_setup_local() || !is_file(join(real_dir, sign))) return;
            if (windows()) extensions_dir_ = real_dir;
        }
        build_tree_ = join(real_dir, compiled_in(r.target.build.vpath));
        if (build_tree_.empty()) return;
        const std::string_view sources = windows() ? build_tree_.view() : search_up(build_tree_, landmark::source_tree);
        put_stdlib(join(sources.empty() ? build_tree_.view() : sources, "Lib"), "the build tree");
        offer("prefix", sources, "the build tree");
        offer("exec_prefix", build_tree_, "the build tree");
        r.put("_is_python_build", 1, "the build tree");
    }

    /// Windows looks for the zip in one directory only.
    PREFLIGHT_COLD constexpr std::string_view find_zip(std::string_view start) noexcept {
        if (!windows()) return search_up(start, landmark::zip);
        return has(start, landmark::zip) ? start : "";
    }

    PREFLIGHT_COLD constexpr void find_prefix_near_library() noexcept {
        if (!lacks("prefix") || library.empty()) return;
        r.put("prefix", find_zip(parent(library)), "the zip near libpython");
        if (!lacks("prefix") || !has(parent(library), landmark::stdlib)) return;
        r.put("prefix", parent(library), "os.py near libpython");
        put_stdlib(join(r.string("prefix"), stdlib), "prefix");
    }

    PREFLIGHT_COLD constexpr void find_prefix() noexcept {
        const text& prefix = r.string("prefix");
        if (!lacks("home")) {
            const halves parts = cut(r.string("home"), r.syntax.delimiter());
            r.put("prefix", parts.before, "home");
            r.put("exec_prefix", parts.found ? parts.after : parts.before, "home");
            put_stdlib("", "");
        }
        if constexpr (E.other_platforms) find_prefix_near_library();
        if (prefix.empty() && !executable_dir.empty()) {
            r.put("prefix", find_zip(executable_dir), "the zip above the executable");
            if (!prefix.empty()) {
                const text directory = join(prefix, stdlib);
                put_stdlib(is_directory(directory) ? directory.view() : "", "prefix");
            } else {
                r.put("prefix", search_up(executable_dir, landmark::stdlib), "os.py above the executable");
                if (!prefix.empty()) offer("stdlib_dir", join(prefix, stdlib), "prefix");
            }
        }
        if (prefix.empty()) {
            r.put("prefix", compiled_in(r.target.build.prefix), "compiled into libpython");
            if (!prefix.empty()) has(prefix, landmark::stdlib);
        }
        if (prefix.empty() && r.target.build.is_known) r.put("prefix", r.absolute({}), "the working directory");
        if (prefix.empty()) r["prefix"].from.become(source::computed, "compiled into libpython, and not known");
    }

    PREFLIGHT_COLD constexpr void find_exec_prefix() noexcept {
        const text& prefix = r.string("prefix");
        const text& exec_prefix = r.string("exec_prefix");
        if (!exec_prefix.empty()) return;
        if (windows() || (r.minor() >= 14 && !prefix.empty() && has(prefix, landmark::extensions)))
            r.put("exec_prefix", prefix, "prefix");
        if (exec_prefix.empty())
            r.put("exec_prefix", search_up(executable_dir, landmark::extensions), "lib-dynload above the executable");
        if (exec_prefix.empty())
            r.put("exec_prefix", compiled_in(r.target.build.exec_prefix), "compiled into libpython");
        if (windows() && extensions_dir_.empty() && !has(exec_prefix, landmark::extensions))
            extensions_dir_ = exec_prefix;
        offer("exec_prefix", prefix, "prefix");
    }

    PREFLIGHT_COLD constexpr void default_base_prefixes() noexcept {
        offer("base_prefix", r.string("prefix"), "prefix");
        offer("base_exec_prefix", r.string("exec_prefix"), "exec_prefix");
    }

    /// From 3.14 on, the prefixes are those of the virtual environment. Before, site makes that change.
    PREFLIGHT_COLD constexpr void enter_venv() noexcept {
        default_base_prefixes();
        if (venv.empty()) return;
        r.put("prefix", venv, "pyvenv.cfg");
        r.put("exec_prefix", venv, "pyvenv.cfg");
        default_base_prefixes();
    }

    PREFLIGHT_COLD constexpr void add_joined(std::string_view joined) noexcept {
        for (pieces entry(joined, r.syntax.delimiter()); entry.next();) paths_.push_back(*entry);
    }

    PREFLIGHT_COLD constexpr void add_pythonpath() noexcept {
        if (!uses_environment || lacks("pythonpath_env")) return;
        for (pieces entry(r.string("pythonpath_env"), r.syntax.delimiter()); entry.next();)
            paths_.push_back(r.absolute(r.syntax.normal(*entry)));
    }

    PREFLIGHT_COLD constexpr void add_registry_paths() noexcept {
        if (!is_windows || !uses_environment) return;
        if (r.target.build.conda && is_one_of(concat({"=", r.variable("CONDA_PY_ALLOW_REG_PATHS")}), "= =0")) return;
        for (const char* hive : {"HKCU", "HKLM"}) {
            const text key = format("{}\\Software\\Python\\PythonCore\\3.{}{}\\PythonPath",
                                    {hive, to_text(r.minor()), r.target.free_threaded ? "t" : ""});
            const text children = r.fact(question::registry_keys, key);
            for (pieces child(children, '\n'); !children.empty() && child.next();)
                add_joined(r.fact(question::registry, concat({key, "\\", *child})));
            if (!lacks("home") || !lacks("stdlib_dir")) continue;
            const answer own = r.machine.ask(question::registry, key);
            if (own.status == finding::found || !children.empty()) add_joined(own.value);
        }
    }

    PREFLIGHT_COLD constexpr void list_default_paths() noexcept {
        const text& prefix = r.string(prefix_fields[r.minor() >= 14 ? 2 : 0]);
        const text& exec_prefix = r.string(prefix_fields[r.minor() >= 14 ? 3 : 1]);
        if constexpr (E.environment) add_pythonpath();
        std::string_view zip_prefix = build_tree_.empty() ? prefix.view() : r.target.build.prefix.view();
        if (windows()) zip_prefix = library.empty() ? executable_dir.view() : parent(library);
        paths_.push_back(join(zip_prefix, zip));
        if constexpr (E.other_platforms) add_registry_paths();
        const std::string_view built_in = r.target.build.pythonpath;
        for (pieces entry(built_in, r.syntax.delimiter()); !built_in.empty() && entry.next();)
            paths_.push_back(join(prefix, *entry));

        if (!prefix.empty()) offer("stdlib_dir", join(prefix, stdlib), "prefix");
        if (extensions_dir_.empty() && !exec_prefix.empty()) extensions_dir_ = join(exec_prefix, extensions);
        if (windows() && !extensions_dir_.empty()) paths_.push_back(extensions_dir_);
        if (!lacks("stdlib_dir")) paths_.push_back(r.string("stdlib_dir"));
        const text& last = windows() ? executable_dir : extensions_dir_;
        if (!last.empty() && !(windows() && paths_.contains(last))) paths_.push_back(last);
    }

    PREFLIGHT_COLD constexpr void put_paths(const char* reason) noexcept {
        r.put("module_search_paths", std::move(paths_), reason);
        r.put("module_search_paths_set", 1, reason);
    }

    PREFLIGHT_COLD constexpr void list_search_paths() noexcept {
        if (has_legacy_path()) {
            add_joined(legacy_path);
            put_paths("Py_SetPath");
        } else if (r["module_search_paths_set"].number == 0) {
            list_default_paths();
            put_paths("the path search");
        }
    }

    /// A build tree is searched for modules, but reports the prefixes that it would be installed to.
    PREFLIGHT_COLD constexpr void restore_installed_prefixes() noexcept {
        const std::size_t first = r.minor() >= 14 && !venv.empty() ? 2 : 0;
        for (std::size_t i = first; i < (r.minor() >= 14 ? 4U : 2U); ++i) {
            r.put(prefix_fields[i], given_[i], "the build tree");
            offer(prefix_fields[i], i % 2 == 0 ? r.target.build.prefix : r.target.build.exec_prefix,
                  "compiled into libpython");
            if (i % 2 == 1) offer(prefix_fields[i], r.string(prefix_fields[i - 1]), "prefix");
        }
    }

    PREFLIGHT_COLD constexpr void obey_pth() noexcept {
        constexpr const char* reason = "the ._pth file";
        r.put("isolated", 1, reason);
        r.put("use_environment", 0, reason);
        r.put("safe_path", 1, reason);
        if (r.minor() >= 15) r.put("user_site_directory", 0, reason);
        bool imports_site = false;
        for (pieces line(pth, '\n'); line.next();) {
            const std::string_view entry = strip(cut(*line, '#').before);
            imports_site = imports_site || same(entry, "import site");
            if (!entry.empty() && !starts_with(entry, "import "))
                paths_.push_back(join(parent(r.trace().pth_file), from_utf8<E>(entry)));
        }
        r.put("site_import", imports_site ? 1 : 0, reason);
        put_paths(reason);
    }

    PREFLIGHT_COLD constexpr void remove_marks() noexcept {
        if (same(r.trace().codeset, "utf-8")) return;
        for (text& path : r["module_search_paths"].items) path = plain(path);
        for (std::size_t i = 0; i < field_count; ++i)
            if (cell& value = r.values()[i]; value.from.kind == source::computed) value.string = plain(value.string);
    }

    list<text> given_; ///< the four prefixes as the program set them
    list<text> paths_;
    text build_tree_;
    text extensions_dir_;
    bool has_own_stdlib_ = false;
};

template <exposure E>
PREFLIGHT_COLD constexpr bool search_paths(resolving& r) noexcept {
    if (!r.on("_install_importlib")) return true;
    r.path_codec = codec_named<E.encodings>(r, r.trace().codeset).name;
    program_search<E> program(r);
    if (!program.run()) return false;
    path_search<E> search(r, std::move(program));
    return search.run();
}

} // namespace preflight::cpython::detail
