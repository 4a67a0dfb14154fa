#pragma once

#include <preflight/cpython/model/rules/questions.hpp>

// Path fields that are wrong on any machine.
namespace preflight::cpython::ask {

inline constexpr auto path_rules = preflight::schema(
    rule<"search-paths-unused">([](audit& c) PREFLIGHT_COLD {
        if (filled(c, "module_search_paths") && off(c, "module_search_paths_set"))
            c.error("{module_search_paths} has no effect: {module_search_paths_set}. Leave that flag out; to add to "
                    "the default paths, use extra_paths.");
    }),
    rule<"search-paths-empty">([](audit& c) PREFLIGHT_COLD {
        if (on(c, "module_search_paths_set") && !filled(c, "module_search_paths") && !filled(c, "priority_paths") &&
            !filled(c, "extra_paths") && on(c, "_init_main"))
            c.error("{module_search_paths_set} with no module_search_paths leaves nowhere to import from. List the "
                    "standard library, or use extra_paths to add to the default paths.");
    }),
    rule<"joined-paths">([](audit& c) PREFLIGHT_COLD {
        constexpr field_id lists[] = {"module_search_paths", "priority_paths", "extra_paths", "site_dirs"};
        for (const field_id id : lists) {
            c.next_question();
            for (const text& entry : items(c, id)) {
                if (contains(entry, is(c, with(on_windows)) ? ";" : ":/"))
                    c.error("{} has the entry {q}, which is taken as one directory. Give each directory on its own.",
                            {c.table().fields[id.position].name, entry});
            }
        }
    }),
    rule<"pythonpath-ignored">([](audit& c) PREFLIGHT_COLD {
        if (filled(c, "pythonpath_env") &&
            (on(c, "isolated") || off(c, "use_environment") || on(c, "module_search_paths_set")))
            c.error("{pythonpath_env} has no effect: it is read only with the environment, and while no "
                    "module_search_paths are set ({}). Use priority_paths.",
                    {c.evidence()});
    }),
    rule<"home-wins">([](audit& c) PREFLIGHT_COLD {
        constexpr field_id overridden[] = {"prefix", "exec_prefix"};
        for (const field_id id : overridden) {
            c.next_question();
            if (filled(c, id) && filled(c, "home") && !contains(string(c, "home"), string(c, id)))
                c.error("{} has no effect: {home} replaces it. Leave one out.", {c.values().show(id.position)});
        }
    }),
    rule<"stdlib-dir-ignored">([](audit& c) PREFLIGHT_COLD {
        if (is(c, before(13)) && filled(c, "stdlib_dir"))
            c.error("{stdlib_dir} has no effect before Python 3.13. Set home or bundle instead.");
    }),
    rule<"empty-path">([](audit& c) PREFLIGHT_COLD {
        constexpr field_id paths[] = {"home", "platlibdir", "venv", "bundle"};
        for (const field_id id : paths) {
            c.next_question();
            if (is_set(c, id) && !filled(c, id))
                c.warning("{} counts as unset. Give a directory, or leave it out.", {c.evidence()});
        }
        c.next_question();
        if (is_set(c, "pycache_prefix") && !filled(c, "pycache_prefix"))
            c.warning(
                "{pycache_prefix} scatters .pyc files below the working directory. Give a directory, or unset it.");
    }),
    rule<"two-installations">([](audit& c) PREFLIGHT_COLD {
        constexpr field_id pairs[][2] = {{"bundle", "home"}, {"bundle", "prefix"}, {"venv", "executable"}};
        for (const auto& pair : pairs) {
            c.next_question();
            if (filled(c, pair[0]) && filled(c, pair[1]))
                c.error("{} contradict each other, since the first decides the second. Leave one out.", {c.evidence()});
        }
    }));

} // namespace preflight::cpython::ask
