#pragma once

#include <preflight/cpython/model/rules/questions.hpp>
#include <preflight/stages/plan.hpp>

namespace preflight::cpython {

/// What `start` does for a stage. Most are done inside one call to libpython, which the task before them makes.
enum class task : std::uint8_t { enter, preinitialize, start_core, start_main, add_paths, import_site, leave, inside };

/// The action of one of CPython's stages.
struct does {
    task what = task::inside;
    std::uint8_t segment = 3;       ///< CPython can be paused between segments: pause N lies after segment N
    const char* failure_words = ""; ///< parts of a PyStatus, separated by spaces, that point at this stage
};

inline constexpr const char* pause_names[] = {"before pre-initialization", "after pre-initialization",
                                              "between core and main", "before site", "at the end"};

namespace ask {

constexpr bool reaches_main(audit& c) noexcept { return on(c, "_init_main") || is(c, with(is_sub_interpreter)); }

PREFLIGHT_COLD constexpr bool in_main(audit& c) noexcept {
    return is(c, without(is_initialized)) && reaches_main(c) && on(c, "_install_importlib");
}

/// In the main start-up, in some variants, and only if a field is on. The reason names the first thing that fails.
PREFLIGHT_COLD constexpr bool in_main_if(audit& c, condition where, std::size_t flag) noexcept {
    if (!is(c, where) || !in_main(c)) return false;
    if (!c.is_doubtful()) c.next_question();
    if (flag == not_found) return true;
    return c[flag].number > 0 || !c[flag].string.empty() || !c[flag].items.empty();
}

template <condition Where, std::size_t Flag>
constexpr bool main_guard(audit& c) noexcept {
    return in_main_if(c, Where, Flag);
}

template <condition Where = condition{}, field_id Flag = field_id(not_found)>
constexpr audited_guard if_main(const char* otherwise = "Python being initialized already") noexcept {
    return {main_guard<Where, Flag.position>, otherwise};
}

template <condition Where>
constexpr bool variant_guard(audit& c) noexcept {
    return is(c, Where);
}

inline constexpr condition main_interpreter = without(is_sub_interpreter);
inline constexpr const char* sub = "this being a sub-interpreter, or Python being initialized already";
inline constexpr audited_guard if_main_interpreter{variant_guard<main_interpreter>, "this being a sub-interpreter"};

/// Py_InitializeFromConfig, stage by stage. `own_paths` and `guest` are the library's.
inline constexpr auto stages =
    graph(stage<"runtime">(does{task::enter, 1}).when(if_main_interpreter),
          stage<"preconfig">(does{task::preinitialize, 1}).needs<"runtime">().when(if_main_interpreter),
          stage<"copy_config">(does{task::inside, 2}),
          stage<"read_config">(does{task::inside, 2, "config_init_ config_read"})
              .needs<"preconfig", "copy_config">()
              .when(if_main_interpreter),
          stage<"core">(does{task::start_core, 2})
              .needs<"copy_config">()
              .when(audited_guard{variant_guard<without(core_is_up)>, "the core being up already"}),
          stage<"reconfigure_core">(does{task::inside, 2})
              .needs<"read_config">()
              .when(audited_guard{variant_guard<with(core_is_up)>, "this being the first initialization"}),
          stage<"main">(does{task::start_main})
              .when(audited_guard{[](audit& c) { return is(c, without(is_initialized)) && reaches_main(c); },
                                  "Python being initialized already"}),
          stage<"reconfigure_main">(does{}).needs<"reconfigure_core">().when(
              audited_guard{[](audit& c) { return is(c, with(is_initialized)) && reaches_main(c); },
                            "this being the first initialization"}),
          stage<"finish_early">(does{}).needs<"main">().when(audited_guard{[](audit& c) {
              return is(c, without(is_initialized)) && off(c, "_install_importlib") && reaches_main(c);
          }}),
          stage<"path_config">(does{task::inside, 3, "getpath evaluating"}).needs<"main">().when(if_main()),
          stage<"update_sys">(does{task::inside, 3, "update"}).needs<"path_config">().when(if_main()),
          stage<"external_importers">(does{task::inside, 3, "importer importlib zipimport"})
              .needs<"update_sys">()
              .when(if_main()),
          stage<"faulthandler">(does{task::inside, 3, "faulthandler"})
              .needs<"main">()
              .when(if_main<main_interpreter, "faulthandler">(sub)),
          stage<"encodings">(does{task::inside, 3, "encoding codec"}).needs<"external_importers">().when(if_main()),
          stage<"signals">(does{task::inside, 3, "signals"})
              .needs<"main">()
              .when(if_main<main_interpreter, "install_signal_handlers">(sub)),
          stage<"tracemalloc">(does{task::inside, 3, "tracemalloc"})
              .needs<"main">()
              .when(if_main<main_interpreter, "tracemalloc">(sub)),
          stage<"perf_trampoline">(does{task::inside, 3, "trampoline"})
              .needs<"main">()
              .when(if_main<main_interpreter && since(12) && without(on_windows), "perf_profiling">(
                  "the version, the platform or the interpreter")),
          stage<"streams">(does{task::inside, 3, "init_sys_streams"}).needs<"encodings">().when(if_main()),
          stage<"builtins_open">(does{task::inside, 3, "builtins_open"}).needs<"streams">().when(if_main()),
          stage<"android_streams">(does{task::inside, 3, "Android"})
              .needs<"streams">()
              .when(if_main<since(13) && with(on_android)>("this not being Android with 3.13 or later")),
          stage<"apple_streams">(does{task::inside, 3, "Apple"})
              .needs<"streams">()
              .when(if_main<since(14) && with(on_apple), "use_system_logger">(
                  "this not being macOS or iOS with 3.14 or later")),
          stage<"presite">(does{}).needs<"streams">().when(
              if_main<since(13) && with(is_debug), "run_presite">("this not being a debug build of 3.13 or later")),
          stage<"main_module">(does{task::inside, 3, "__main__"}).needs<"external_importers">().when(if_main()),
          stage<"warnings">(does{task::inside, 3, "warnings"})
              .needs<"encodings">()
              .when(if_main<main_interpreter, "warnoptions">(sub)),
          stage<"own_paths">(does{task::add_paths})
              .needs<"encodings">()
              .when(audited_guard{[](audit& c) {
                                      return in_main_if(c, main_interpreter, not_found) &&
                                             (filled(c, "priority_paths") || filled(c, "extra_paths") ||
                                              filled(c, "site_dirs"));
                                  },
                                  sub}),
          stage<"site">(does{task::import_site, 4, "init_import_site"})
              .needs<"main_module">()
              .when(if_main<condition{}, "site_import">()),
          stage<"locale_warning">(does{task::inside, 4})
              .needs<"streams">()
              .when(if_main<main_interpreter && with(in_c_locale), "coerce_c_locale_warn">("the locale not being C")),
          stage<"jit">(does{task::inside, 4, "optimizer"})
              .needs<"main">()
              .when(audited_guard{[](audit& c) {
                                      return in_main_if(c, main_interpreter && since(13) && with(has_jit), not_found) &&
                                             !on(c, "perf_profiling");
                                  },
                                  "the build, or PYTHON_JIT"}),
          stage<"sys_path_0">(does{task::inside, 4, "sys.path[0]"})
              .needs<"update_sys">()
              .when(if_main<since(13) && with(is_sub_interpreter), "sys_path_0">(
                  "this not being a sub-interpreter of 3.13 or later")),
          stage<"builtins_watcher">(does{task::inside, 4, "watcher"})
              .needs<"main">()
              .when(if_main<since(13)>("the version being before 3.13")),
          stage<"guest">(does{task::leave, 4}).needs<"main">().when(if_main<main_interpreter>(sub)));

} // namespace ask

using ask::stages;

namespace detail {

struct stage_row {
    does action;
    audited_guard guard{[](audit&) { return true; }};

    constexpr stage_row() noexcept = default;
    constexpr stage_row(does given, absent /*none*/) noexcept : action(given) {}
    constexpr stage_row(does given, audited_guard condition) noexcept : action(given), guard(condition) {}
};

inline constexpr auto stage_rows = []<std::size_t... Indices>(std::index_sequence<Indices...>) {
    return fixed_list<stage_row, stages.size>{{{stages.at<Indices>().action, stages.at<Indices>().guard}...}};
}(std::make_index_sequence<stages.size>());

PREFLIGHT_COLD constexpr void ask_guards(planner& asking) noexcept {
    for (const stage_row& row : stage_rows) asking.ask(row.guard);
}

} // namespace detail
} // namespace preflight::cpython
