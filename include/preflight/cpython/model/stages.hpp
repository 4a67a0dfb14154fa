#pragma once

#include <preflight/cpython/model/rules/questions.hpp>
#include <preflight/stages/plan.hpp>

namespace preflight::cpython {

/// What `start` does for a stage. Most are done inside one call to libpython, which the task before them makes.
enum class task : std::uint8_t { enter, preinitialize, start_core, start_main, add_paths, import_site, leave, inside };

/// The action of one of CPython's stages.
struct does {
    task what = task::inside;
    const char* failure_words = nullptr; ///< parts of a PyStatus, separated by spaces, that point at this stage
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

/// `stage<Name>(action).needs<Needs...>().when(condition)`, with one class to compile instead of three.
template <name Name, name... Needs>
constexpr stage_t<Name, does, absent, guard, names<Needs...>> step(does action, guard condition = {}) noexcept {
    return {action, {}, condition};
}

/// Py_InitializeFromConfig, stage by stage. `own_paths` and `guest` are the library's.
inline constexpr auto stages = graph(
    step<"runtime">({task::enter}, if_main_interpreter),
    step<"preconfig", "runtime">({task::preinitialize}, if_main_interpreter), step<"copy_config">({}),
    step<"read_config", "preconfig", "copy_config">({task::inside, "config_init_ config_read"}, if_main_interpreter),
    step<"core", "copy_config">({task::start_core},
                                guard{without(core_is_up), guard::reach::any, "the core being up already"}),
    step<"reconfigure_core", "read_config">({}, guard{with(core_is_up), guard::reach::any, not_again}),
    step<"main">({task::start_main}, guard{first_time, guard::reach::main, again}),
    step<"reconfigure_main", "reconfigure_core">({}, guard{with(is_initialized), guard::reach::main, not_again}),
    step<"finish_early", "main">({}, guard{first_time, guard::reach::main_without_importlib}),
    step<"path_config", "main">({task::inside, "getpath evaluating"}, if_main()),
    step<"update_sys", "path_config">({task::inside, "update"}, if_main()),
    step<"external_importers", "update_sys">({task::inside, "importer importlib zipimport"}, if_main()),
    step<"faulthandler", "main">({task::inside, "faulthandler"}, if_main(main_interpreter, sub, "faulthandler")),
    step<"encodings", "external_importers">({task::inside, "encoding codec"}, if_main()),
    step<"signals", "main">({task::inside, "signals"}, if_main(main_interpreter, sub, "install_signal_handlers")),
    step<"tracemalloc", "main">({task::inside, "tracemalloc"}, if_main(main_interpreter, sub, "tracemalloc")),
    step<"perf_trampoline", "main">({task::inside, "trampoline"},
                                    if_main(main_interpreter&& since(12) && without(on_windows),
                                            "the version, the platform or the interpreter", "perf_profiling")),
    step<"streams", "encodings">({task::inside, "init_sys_streams"}, if_main()),
    step<"builtins_open", "streams">({task::inside, "builtins_open"}, if_main()),
    step<"android_streams", "streams">(
        {task::inside, "Android"}, if_main(since(13) && with(on_android), "this not being Android with 3.13 or later")),
    step<"apple_streams", "streams">(
        {task::inside, "Apple"},
        if_main(since(14) && with(on_apple), "this not being macOS or iOS with 3.14 or later", "use_system_logger")),
    step<"presite", "streams">(
        {}, if_main(since(13) && with(is_debug), "this not being a debug build of 3.13 or later", "run_presite")),
    step<"main_module", "external_importers">({task::inside, "__main__"}, if_main()),
    step<"warnings", "encodings">({task::inside, "warnings"}, if_main(main_interpreter, sub, "warnoptions")),
    step<"own_paths", "encodings">({task::add_paths}, if_main(main_interpreter, sub, adds_paths)),
    step<"site", "main_module">({task::import_site, "init_import_site"}, if_main({}, again, "site_import")),
    step<"locale_warning", "streams">(
        {}, if_main(main_interpreter&& with(in_c_locale), "the locale not being C", "coerce_c_locale_warn")),
    step<"jit", "main">({task::inside, "optimizer"}, if_main(main_interpreter&& since(13) && with(has_jit),
                                                             "the build, or PYTHON_JIT", is_unprofiled)),
    step<"sys_path_0", "update_sys">({task::inside, "sys.path[0]"},
                                     if_main(since(13) && with(is_sub_interpreter),
                                             "this not being a sub-interpreter of 3.13 or later", "sys_path_0")),
    step<"builtins_watcher", "main">({task::inside, "watcher"}, if_main(since(13), "the version being before 3.13")),
    step<"guest", "main">({task::leave}, if_main(main_interpreter, sub)));

} // namespace ask

using ask::stages;

namespace detail {

// Copies, so that the graph itself stays out of the program.
inline constexpr std::size_t stage_count = stages.size;
inline constexpr graph_shape own_shape = stages.shape;

struct stage_row {
    ask::guard guard;
    const char* failure_words = nullptr;
    task what = task::inside;
    std::uint8_t segment = 0; ///< CPython can be paused between segments: pause N lies after segment N
};

template <std::size_t... Indices, class... Stages>
constexpr fixed_list<stage_row, stage_count>
rows_of(const preflight::detail::elements<std::index_sequence<Indices...>, Stages...>& all) noexcept {
    const auto row = [](const does& action, const ask::guard& guard) {
        return stage_row{guard, action.failure_words, action.what};
    };
    fixed_list<stage_row, stage_count> made{
        {row(static_cast<const preflight::detail::element<Indices, Stages>&>(all).value.action,
             static_cast<const preflight::detail::element<Indices, Stages>&>(all).value.guard)...}};
    std::uint8_t segment = 1;
    for (stage_row& each : made.items) {
        if (each.what == task::start_main || each.what == task::import_site) ++segment;
        each.segment = segment;
        if (each.what == task::preinitialize) ++segment;
    }
    return made;
}

inline constexpr auto stage_rows = rows_of(stages.stages);

PREFLIGHT_COLD constexpr void ask_guards(planner& asking) noexcept {
    for (const stage_row& row : stage_rows) asking.ask(row.guard);
}

} // namespace detail
} // namespace preflight::cpython
