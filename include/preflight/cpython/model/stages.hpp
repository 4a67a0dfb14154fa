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

/// When one of CPython's stages runs. The reason why it does not names the first thing that fails.
struct guard {
    enum class reach : std::uint8_t { any, main, main_without_importlib, main_with_importlib };

    condition where{};
    reach needed = reach::any;
    const char* closed_words = "";
    field_id flag{not_found}; ///< a field that has to be on, or to have something in it
    bool (*also)(audit&) = nullptr;
    bool has_more = false; ///< with sanitizers, GCC cannot compare `also` with null while compiling

    PREFLIGHT_COLD constexpr bool holds(audit& c) const noexcept {
        if (!is(c, where)) return false;
        if (needed == reach::main_without_importlib && !off(c, "_install_importlib")) return false;
        if (needed != reach::any && !on(c, "_init_main") && !is(c, with(is_sub_interpreter))) return false;
        if (needed != reach::main_with_importlib) return true;
        if (!on(c, "_install_importlib")) return false;
        if (!c.is_doubtful()) c.next_question();
        if (flag.position != not_found) return on(c, flag) || filled(c, flag);
        return !has_more || also(c);
    }
};

inline constexpr condition first_time = without(is_initialized);
inline constexpr condition main_interpreter = without(is_sub_interpreter);
inline constexpr const char* again = "Python being initialized already";
inline constexpr const char* not_again = "this being the first initialization";
inline constexpr const char* sub = "this being a sub-interpreter, or Python being initialized already";
inline constexpr guard if_main_interpreter{main_interpreter, guard::reach::any, "this being a sub-interpreter"};

/// In the main start-up, in some variants, and only if a field is on.
constexpr guard if_main(condition where = {}, const char* otherwise = again,
                        field_id flag = field_id(not_found)) noexcept {
    return {where && first_time, guard::reach::main_with_importlib, otherwise, flag};
}
constexpr guard if_main(condition where, const char* otherwise, bool (*also)(audit&)) noexcept {
    return {where && first_time, guard::reach::main_with_importlib, otherwise, field_id(not_found), also, true};
}

PREFLIGHT_COLD constexpr bool adds_paths(audit& c) noexcept {
    return filled(c, "priority_paths") || filled(c, "extra_paths") || filled(c, "site_dirs");
}
PREFLIGHT_COLD constexpr bool is_unprofiled(audit& c) noexcept { return !on(c, "perf_profiling"); }

/// Py_InitializeFromConfig, stage by stage. `own_paths` and `guest` are the library's.
inline constexpr auto stages = graph(
    stage<"runtime">(does{task::enter, 1}).when(if_main_interpreter),
    stage<"preconfig">(does{task::preinitialize, 1}).needs<"runtime">().when(if_main_interpreter),
    stage<"copy_config">(does{task::inside, 2}),
    stage<"read_config">(does{task::inside, 2, "config_init_ config_read"})
        .needs<"preconfig", "copy_config">()
        .when(if_main_interpreter),
    stage<"core">(does{task::start_core, 2})
        .needs<"copy_config">()
        .when(guard{without(core_is_up), guard::reach::any, "the core being up already"}),
    stage<"reconfigure_core">(does{task::inside, 2})
        .needs<"read_config">()
        .when(guard{with(core_is_up), guard::reach::any, not_again}),
    stage<"main">(does{task::start_main}).when(guard{first_time, guard::reach::main, again}),
    stage<"reconfigure_main">(does{}).needs<"reconfigure_core">().when(
        guard{with(is_initialized), guard::reach::main, not_again}),
    stage<"finish_early">(does{}).needs<"main">().when(guard{first_time, guard::reach::main_without_importlib}),
    stage<"path_config">(does{task::inside, 3, "getpath evaluating"}).needs<"main">().when(if_main()),
    stage<"update_sys">(does{task::inside, 3, "update"}).needs<"path_config">().when(if_main()),
    stage<"external_importers">(does{task::inside, 3, "importer importlib zipimport"})
        .needs<"update_sys">()
        .when(if_main()),
    stage<"faulthandler">(does{task::inside, 3, "faulthandler"})
        .needs<"main">()
        .when(if_main(main_interpreter, sub, "faulthandler")),
    stage<"encodings">(does{task::inside, 3, "encoding codec"}).needs<"external_importers">().when(if_main()),
    stage<"signals">(does{task::inside, 3, "signals"})
        .needs<"main">()
        .when(if_main(main_interpreter, sub, "install_signal_handlers")),
    stage<"tracemalloc">(does{task::inside, 3, "tracemalloc"})
        .needs<"main">()
        .when(if_main(main_interpreter, sub, "tracemalloc")),
    stage<"perf_trampoline">(does{task::inside, 3, "trampoline"})
        .needs<"main">()
        .when(if_main(main_interpreter&& since(12) && without(on_windows),
                      "the version, the platform or the interpreter", "perf_profiling")),
    stage<"streams">(does{task::inside, 3, "init_sys_streams"}).needs<"encodings">().when(if_main()),
    stage<"builtins_open">(does{task::inside, 3, "builtins_open"}).needs<"streams">().when(if_main()),
    stage<"android_streams">(does{task::inside, 3, "Android"})
        .needs<"streams">()
        .when(if_main(since(13) && with(on_android), "this not being Android with 3.13 or later")),
    stage<"apple_streams">(does{task::inside, 3, "Apple"})
        .needs<"streams">()
        .when(if_main(since(14) && with(on_apple), "this not being macOS or iOS with 3.14 or later",
                      "use_system_logger")),
    stage<"presite">(does{}).needs<"streams">().when(
        if_main(since(13) && with(is_debug), "this not being a debug build of 3.13 or later", "run_presite")),
    stage<"main_module">(does{task::inside, 3, "__main__"}).needs<"external_importers">().when(if_main()),
    stage<"warnings">(does{task::inside, 3, "warnings"})
        .needs<"encodings">()
        .when(if_main(main_interpreter, sub, "warnoptions")),
    stage<"own_paths">(does{task::add_paths}).needs<"encodings">().when(if_main(main_interpreter, sub, adds_paths)),
    stage<"site">(does{task::import_site, 4, "init_import_site"})
        .needs<"main_module">()
        .when(if_main({}, again, "site_import")),
    stage<"locale_warning">(does{task::inside, 4})
        .needs<"streams">()
        .when(if_main(main_interpreter&& with(in_c_locale), "the locale not being C", "coerce_c_locale_warn")),
    stage<"jit">(does{task::inside, 4, "optimizer"})
        .needs<"main">()
        .when(if_main(main_interpreter&& since(13) && with(has_jit), "the build, or PYTHON_JIT", is_unprofiled)),
    stage<"sys_path_0">(does{task::inside, 4, "sys.path[0]"})
        .needs<"update_sys">()
        .when(if_main(since(13) && with(is_sub_interpreter), "this not being a sub-interpreter of 3.13 or later",
                      "sys_path_0")),
    stage<"builtins_watcher">(does{task::inside, 4, "watcher"})
        .needs<"main">()
        .when(if_main(since(13), "the version being before 3.13")),
    stage<"guest">(does{task::leave, 4}).needs<"main">().when(if_main(main_interpreter, sub)));

} // namespace ask

using ask::stages;

namespace detail {

struct stage_row {
    does action;
    ask::guard guard;

    constexpr stage_row() noexcept = default;
    constexpr stage_row(does given, absent /*none*/) noexcept : action(given) {}
    constexpr stage_row(does given, ask::guard condition) noexcept : action(given), guard(condition) {}
};

inline constexpr auto stage_rows = []<std::size_t... Indices>(std::index_sequence<Indices...>) {
    return fixed_list<stage_row, stages.size>{{{stages.at<Indices>().action, stages.at<Indices>().guard}...}};
}(std::make_index_sequence<stages.size>());

PREFLIGHT_COLD constexpr void ask_guards(planner& asking) noexcept {
    for (const stage_row& row : stage_rows) asking.ask(row.guard);
}

} // namespace detail
} // namespace preflight::cpython
