#pragma once

#include <preflight/cpython/model/paths/installation.hpp>

// The passes for the library's own fields: one ahead of CPython's passes, and one after them.
namespace preflight::cpython::detail {

PREFLIGHT_COLD constexpr void expand_anchor(resolving& r, text& path) noexcept {
    const halves parts = cut(path, '>');
    const std::size_t anchor = parts.found ? find_word("<exe_dir <library_dir", parts.before) : not_found;
    if (anchor == not_found || (!parts.after.empty() && !r.syntax.separates(parts.after[0]))) return;
    const text file = r.fact(anchor == 0 ? question::process : question::caller);
    if (file.empty()) {
        add_problem(r.trace().problems, severity::error, "anchor-unknown",
                    "{q} cannot be placed: the path of the program is not known. Give an absolute path.", {path});
    }
    path = r.syntax.normal(concat({r.syntax.parent(file), parts.after.empty() ? "/" : parts.after}));
}

inline constexpr field_id added_path_fields[] = {"priority_paths", "extra_paths", "site_dirs"};

/// Puts priority_paths ahead of the search path and extra_paths after it. A path is added once.
PREFLIGHT_COLD constexpr list<text> with_added_paths(const store& values, const list<text>& defaults) noexcept {
    const list<text>* groups[] = {&values[field_id("priority_paths").position].items, &defaults,
                                  &values[field_id("extra_paths").position].items};
    list<name_index::slot> seen;
    seen.resize(slots_for(groups[0]->size() + defaults.size() + groups[2]->size()));
    list<text> paths;
    for (std::size_t group = 0; group < 3; ++group) {
        for (const text& path : *groups[group]) {
            name_index::slot& slot = seen[name_index{seen.view()}.probe(path)];
            if (slot.position == not_found || (group == 1 && slot.position == 1)) paths.push_back(path);
            if (slot.position == not_found) slot = {path, group};
        }
    }
    return paths;
}

template <exposure E>
PREFLIGHT_COLD constexpr void place_installation(resolving& r) noexcept {
    for (std::size_t i = 0; i < field_count; ++i) {
        cell& value = r.values()[i];
        constexpr const char* verbatim = "argv orig_argv xoptions warnoptions run_command run_module";
        if (!value.from.is_chosen() || is_one_of(r.values().field(i).name, verbatim)) continue;
        expand_anchor(r, value.string);
        for (text& item : value.items) expand_anchor(r, item);
    }
    for (const field_id id : added_path_fields)
        for (text& path : r[id].items) path = r.syntax.normal(r.absolute(path));
    if (r.on("own_installation") || !r.string("venv").empty() || !r.string("bundle").empty()) {
        installation_search<E> search(r);
        search.run();
    }
    // With a search path of the program's own, CPython can be given the whole at once.
    if (r.on("module_search_paths_set"))
        r["module_search_paths"].items = with_added_paths(r.values(), r["module_search_paths"].items);
    if (r.handed != nullptr) *r.handed = r.values();
}

/// Without site, nothing else would bring in the environment's packages.
PREFLIGHT_COLD constexpr void add_venv_packages(resolving& r) noexcept {
    if (r.string("venv").empty() || r.on("site_import")) return;
    const disk names(r);
    const text folder =
        concat({r.syntax.windows ? "Lib" : "lib/", r.syntax.windows ? "" : names.versioned.view(), "/site-packages"});
    r["extra_paths"].items.push_back(r.syntax.join(r.absolute(r.string("venv")), folder));
    if (!r["extra_paths"].from.is_chosen()) r["extra_paths"].from.become(source::implied, "venv");
}

template <exposure E>
PREFLIGHT_COLD constexpr void add_own_paths(resolving& r) noexcept {
    if constexpr (E.venv) add_venv_packages(r);
    list<text>& paths = r["module_search_paths"].items;
    paths = with_added_paths(r.values(), paths);
    for (const text& directory : r["site_dirs"].items)
        if (!paths.contains(directory)) paths.push_back(directory);
    if (!r.trace().lacks_executable) return;
    constexpr const char* reason = "the installation has no executable";
    if (r.string("base_executable") == r.string("executable")) r.put("base_executable", "", reason);
    r.put("executable", "", reason);
}

} // namespace preflight::cpython::detail
