#pragma once

#include <preflight/cpython/model/schema.hpp>

namespace preflight::cpython {

/// What Py_Initialize uses. The fields that it leaves unset come from the legacy globals.
inline constexpr auto compat = baseline<"compat">(defaults<schema>.with(
    set<"_config_init">(1), set<"configure_locale">(true), set<"coerce_c_locale">(0),
    set<"coerce_c_locale_warn">(false), set<"utf8_mode">(false), set<"utf8_mode">(true).when(since(15)),
    set<"install_signal_handlers">(true), set<"configure_c_stdio">(false),
    set<"use_system_logger">(true).when(since(14) && with(on_ios)), set<"code_debug_ranges">(true),
    set<"thread_inherit_context">(true).when(since(14) && with(is_free_threaded)),
    set<"context_aware_warnings">(true).when(since(14) && with(is_free_threaded)),
    set<"tlbc_enabled">(true).when(since(14) && with(is_free_threaded)),
    set<"use_frozen_modules">(true).when(without(is_debug)), set<"import_time">(0).when(before(14)),
    set<"_install_importlib">(true), set<"_init_main">(true)));

namespace detail {

/// What `python` and `isolated` share: a value for every field that compat would take from a global.
inline constexpr auto decided = compat.with(
    set<"bytes_warning">(0), set<"inspect">(0), set<"interactive">(0), set<"optimization_level">(0),
    set<"parser_debug">(0), set<"verbose">(0), set<"quiet">(0), set<"site_import">(true), set<"write_bytecode">(true),
    set<"buffered_stdio">(true), set<"legacy_windows_stdio">(false).when(with(on_windows)),
    set<"legacy_windows_fs_encoding">(false).when(with(on_windows)));

} // namespace detail

/// Behaves as the python command: it reads the command line, the environment and the locale.
inline constexpr auto python = baseline<"python">(detail::decided.with(
    set<"_config_init">(2), set<"isolated">(false), set<"use_environment">(true), set<"user_site_directory">(true),
    set<"pathconfig_warnings">(true), set<"parse_argv">(true), set<"configure_c_stdio">(true),
    set<"coerce_c_locale">(unset), set<"coerce_c_locale_warn">(unset), set<"utf8_mode">(unset)));

/// CPython's own preset for embedding.
inline constexpr auto isolated = baseline<"isolated">(detail::decided.with(
    set<"_config_init">(3), set<"isolated">(true), set<"use_environment">(false), set<"user_site_directory">(false),
    set<"pathconfig_warnings">(false), set<"safe_path">(true), set<"configure_locale">(false), set<"dev_mode">(false),
    set<"install_signal_handlers">(false), set<"use_hash_seed">(false), set<"faulthandler">(false).when(before(14)),
    set<"tracemalloc">(0), set<"perf_profiling">(0).when(since(12)), set<"int_max_str_digits">(4300).when(since(12))));

/// Isolated, UTF-8, and tied to the installation of the loaded libpython, whatever PATH and the environment say.
inline constexpr auto embedded =
    baseline<"embedded">(isolated.with(set<"utf8_mode">(true), set<"own_installation">(true)));

/// For short-lived hosts that bring their own modules: `embedded` without site, and with `fast_start`.
inline constexpr auto lean = baseline<"lean">(embedded.with(set<"site_import">(false), set<"fast_start">(true)));

} // namespace preflight::cpython
