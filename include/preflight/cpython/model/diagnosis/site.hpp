#pragma once

#include <preflight/cpython/model/diagnosis/imports.hpp>

namespace preflight::cpython::detail {

/// Where the module site looks, which is not where the path search does.
class site_search : public import_search {
public:
    using import_search::import_search;

    struct environment {
        text prefix{};
        text settings{}; ///< its pyvenv.cfg; empty if site sees no virtual environment
    };

    /// site looks for pyvenv.cfg by itself, even where the path search does not, and in the other order.
    [[nodiscard]] PREFLIGHT_COLD constexpr environment site_venv() const noexcept {
        environment found;
        if (r.trace().lacks_executable) return found;
        const text executable = r.syntax.normal(r.absolute(r.string("executable")));
        found.prefix = parent(parent(executable));
        text path = r.syntax.join(parent(executable), "pyvenv.cfg");
        if (!is_file(path)) path = concat({found.prefix, is_windows ? "\\" : "/", "pyvenv.cfg"});
        if (!parent(executable).empty() && is_file(path)) found.settings = path;
        return found;
    }

    template <exposure E>
    [[nodiscard]] PREFLIGHT_COLD constexpr list<text> site_directories() const noexcept {
        list<text> found = r["site_dirs"].items;
        const environment venv = site_venv();
        const bool is_virtual = !venv.settings.empty();
        if (is_virtual) add_packages<E>(found, venv.prefix, true);
        if (is_virtual && !includes_system(venv.settings)) return found;
        const bool uses_base = is_virtual && r.minor() >= 14;
        add_packages<E>(found, r.string(uses_base ? field_id("base_prefix") : "prefix"), is_virtual);
        add_packages<E>(found, r.string(uses_base ? field_id("base_exec_prefix") : "exec_prefix"), is_virtual);
        if (is_windows || !r.on("user_site_directory")) return found;
        text user = r.machine.variable("PYTHONUSERBASE").value;
        if (user.empty()) user = concat({r.machine.variable("HOME").value, "/.local"});
        add(found, {user, "/lib/", versioned, "/site-packages"});
        return found;
    }

    /// A .pth file that site will have to decode, if there is one.
    [[nodiscard]] PREFLIGHT_COLD constexpr text pth_file_in(std::string_view directory) const noexcept {
        const answer name = ask(question::pth_file, directory);
        if (name.status != finding::found) return {};
        const answer file = ask(question::contents, name.value);
        if (file.status != finding::found || (file.value.empty() && r.minor() >= 12)) return {};
        return name.value;
    }

private:
    PREFLIGHT_COLD static constexpr void add(list<text>& found, format_arguments parts) noexcept {
        found.push_back(concat(parts));
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr bool includes_system(std::string_view settings) const noexcept {
        const answer file = ask(question::contents, settings);
        bool includes = true;
        for (pieces line(file.value, '\n'); line.next();) {
            const halves pair = cut(*line, '=');
            if (pair.found && same_ignoring_case(strip(pair.before), "include-system-site-packages"))
                includes = same_ignoring_case(strip(pair.after), "true");
        }
        return includes;
    }

    template <exposure E>
    PREFLIGHT_COLD constexpr void add_packages(list<text>& found, std::string_view prefix,
                                               bool is_virtual) const noexcept {
        if (prefix.empty()) return;
        if (E.other_platforms && is_windows) {
            add(found, {prefix});
            add(found, {prefix, "\\Lib\\site-packages"});
            return;
        }
        // Debian's site has folders of its own, and takes the usual one only in a virtual environment.
        const bool is_debian = is_directory(concat({r.target.build.prefix, "/lib/python3/dist-packages"}));
        const char* packages = is_debian ? "/dist-packages" : "/site-packages";
        add(found, {prefix, "/", stdlib, packages});
        add(found, {prefix, "/lib/", versioned, packages});
        if (!is_debian) return;
        add(found, {prefix, "/local/lib/", versioned, packages});
        add(found, {prefix, "/lib/python3", packages});
        if (is_virtual) add(found, {prefix, "/lib/", versioned, "/site-packages"});
    }
};

} // namespace preflight::cpython::detail
