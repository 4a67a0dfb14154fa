#pragma once

#include <preflight/cpython/model.hpp>

// What docs/rules.md needs beyond the declarations of the rules.
namespace pf = preflight;
namespace cpy = preflight::cpython;

inline constexpr cpy::target usual{.version = {3, 14}};

/// A mistake on which a rule fires.
struct example {
    std::string_view rule;
    std::string_view settings;
    cpy::target target = usual;
};

inline const example examples[] = {
    {"out-of-range", "optimization_level=-2"},
    {"unavailable-field", "cpu_count=4", {.version = {3, 12}}},
    {"unsupported-version", "", {.version = {3, 10}}},
    {"left-unset", "verbose=unset"},
    {"embedded-nul", {"argv=a\0b", 8}},
    {"optimization-level", "optimization_level=3"},
    {"digit-limit", "int_max_str_digits=100"},
    {"import-time-level", "import_time=2", {.version = {3, 13}}},
    {"perf-support", "perf_profiling=1", {.version = usual.version, .os = cpy::os::windows}},
    {"perf-support", "perf_profiling=2", {.version = {3, 12}}},
    {"lazy-imports-off", "lazy_imports=false", {.version = {3, 15}}},
    {"allocator-build", "allocator=mimalloc", {.version = {3, 12}}},
    {"allocator-build", "allocator=malloc", {.version = usual.version, .free_threaded = true}},
    {"debug-build", "show_ref_count=true"},
    {"debug-build", "parser_debug=1"},
    {"trace-refs-build", "dump_refs=true"},
    {"no-importlib", "_install_importlib=false"},
    {"default-encoding-field", "warn_default_encoding=true"},
    {"isolation-wins", "use_environment=true"},
    {"isolation-wins", "user_site_directory=true"},
    {"isolation-wins", "safe_path=false"},
    {"still-isolated", "isolated=false"},
    {"hash-seed-unused", "hash_seed=7 use_hash_seed=false"},
    {"two-programs", "run_module=app run_filename=app.py"},
    {"needs-run-main", "run_module=app"},
    {"no-script", "skip_source_first_line=true"},
    {"locale-not-configured", "coerce_c_locale=1"},
    {"locale-not-configured", "coerce_c_locale=1", {.version = usual.version, .os = cpy::os::windows}},
    {"legacy-encoding-wins",
     "utf8_mode=true legacy_windows_fs_encoding=true",
     {.version = usual.version, .os = cpy::os::windows}},
    {"dev-mode-partial", "dev_mode=true", {.version = {3, 13}}},
    {"user-site-without-site", "isolated=false user_site_directory=true site_import=false"},
    {"no-allocator-stats", "malloc_stats=true allocator=malloc"},
    {"sigpipe-ignored", "ignore_sigpipe=false install_signal_handlers=true"},
    {"search-paths-unused", "module_search_paths=/lib module_search_paths_set=false"},
    {"search-paths-empty", "module_search_paths_set=true"},
    {"joined-paths", "extra_paths=/a:/b"},
    {"pythonpath-ignored", "pythonpath_env=/a"},
    {"home-wins", "home=/a prefix=/b"},
    {"stdlib-dir-ignored", "stdlib_dir=/a", {.version = {3, 12}}},
    {"empty-path", "home="},
    {"empty-path", "pycache_prefix="},
    {"two-installations", "bundle=/a home=/b"},
    {"two-installations", "venv=/a executable=/b/python"},
    {"bad-encoding", "stdio_encoding=utf-9"},
    {"bad-encoding", "stdio_encoding=hex"},
    {"bad-encoding", "filesystem_encoding=utf-16"},
    {"filesystem-errors", "filesystem_errors=replace"},
    {"filesystem-errors", "filesystem_errors=surrogatepass utf8_mode=false"},
    {"stdio-errors", "stdio_errors=skip"},
    {"stdio-errors", "stdio_errors=skip dev_mode=true"},
    {"utf8-mode-overridden", "filesystem_encoding=latin-1"},
    {"xoption-unknown", "xoptions=mine"},
    {"xoption-unknown", "xoptions=faulthander"},
    {"xoption-unknown", "xoptions=-Xdev"},
    {"xoption-unknown", "xoptions=cpu_count=4", {.version = {3, 12}}},
    {"xoption-value", "xoptions=frozen_modules=no"},
    {"xoption-value", "xoptions=faulthandler=0"},
    {"xoption-conflict", "xoptions=dev"},
    {"xoption-conflict", "xoptions=tracemalloc"},
    {"xoption-conflict", "xoptions=frozen_modules=on use_frozen_modules=false"},
    {"xoption-repeated", "xoptions=cpu_count=2 xoptions=cpu_count=4"},
    {"warning-filter", "warnoptions=error::ValueError"},
};

inline const example sub_examples[] = {
    {"own-gil-version", "", {.version = {3, 11}}},
    {"own-gil-shared-allocator", "use_main_obmalloc=true"},
    {"unchecked-extensions", "check_multi_interp_extensions=false"},
    {"daemons-without-threads", "allow_threads=false allow_daemon_threads=true"},
};

/// The schema has only the name of a rule that needs a machine.
struct summary {
    std::string_view rule;
    std::string_view kind;
    std::string_view cause;
};

inline constexpr summary machine_summaries[] = {
    {"stdlib-missing", "error", "The package `encodings` is nowhere on the search path"},
    {"stdlib-incomplete", "both",
     "A module of the start is missing. A warning if only a `.pth` file would need it, and there is none"},
    {"stdlib-version", "both", "Bytecode of another version. A warning for a directory named for another"},
    {"stdlib-compressed", "error", "A compressed zip, and no zlib"},
    {"stdlib-shadowed", "error", "A module named `encodings` comes first"},
    {"unencodable-path", "both",
     "A path of the start cannot be used in the file system encoding. A warning if only `perf_profiling` may fail on "
     "it"},
    {"extensions-missing", "warning", "No `lib-dynload`"},
    {"prefix-unknown", "warning", "The start rests on a compiled-in prefix that could not be found"},
    {"pth-overrides", "warning", "A `._pth` file took over"},
    {"path-missing", "warning",
     "An added path, an executable or a base prefix does not exist, or an added file is no zip"},
    {"venv-missing", "error",
     "`venv` is not there, is no environment, or is a conda environment given with another installation"},
    {"bundle-missing", "error", "`bundle` is not there, or holds no standard library"},
    {"venv-version", "error", "The environment is of another minor version or ABI"},
    {"venv-unreadable", "error", "`site` cannot read `pyvenv.cfg`"},
    {"venv-misplaced", "both", "From 3.14, `site` and the path search disagree. An error if warnings are"},
    {"source-wins", "warning", "A variable or flag overrode a field that was set"},
    {"source-ignored", "warning", "A variable or `-X` option is ignored because the preset has decided its field"},
    {"ascii-locale", "warning", "Paths and output will be ASCII"},
    {"bad-streams", "error", "Standard input is a directory"},
    {"restart-ignored", "both",
     "A second start asks for another hash seed, or on 3.11 another int_max_str_digits. A warning if it leaves them "
     "open"},
    {"preinitialized", "both",
     "Other code has pre-initialized Python with another utf8_mode. A warning for an allocator, a locale, or a mode "
     "that nobody asked for"},
    {"restart-unsafe", "both",
     "A second start changes the allocator or traces again on 3.11. A warning after ctypes, decimal or datetime on "
     "3.12"},
};
