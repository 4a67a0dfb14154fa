#pragma once

#include <preflight/cpython/model/refine.hpp>
#include <preflight/cpython/model/schema.hpp>

namespace preflight::cpython {

/// What Py_Initialize uses. The fields that it leaves unset come from the legacy globals.
inline constexpr auto compat = detail::refined(defaults<schema>, "compat",
                                               {{"_config_init", 1},
                                                {"configure_locale", true},
                                                {"coerce_c_locale", 0},
                                                {"coerce_c_locale_warn", false},
                                                {"utf8_mode", false},
                                                {"utf8_mode", true, since(15)},
                                                {"install_signal_handlers", true},
                                                {"configure_c_stdio", false},
                                                {"use_system_logger", true, since(14) && with(on_ios)},
                                                {"code_debug_ranges", true},
                                                {"thread_inherit_context", true, since(14) && with(is_free_threaded)},
                                                {"context_aware_warnings", true, since(14) && with(is_free_threaded)},
                                                {"tlbc_enabled", true, since(14) && with(is_free_threaded)},
                                                {"use_frozen_modules", true, without(is_debug)},
                                                {"import_time", 0, before(14)},
                                                {"_install_importlib", true},
                                                {"_init_main", true}});

namespace detail {

/// What `python` and `isolated` share: a value for every field that compat would take from a global.
inline constexpr auto decided = refined(compat, "",
                                        {{"bytes_warning", 0},
                                         {"inspect", 0},
                                         {"interactive", 0},
                                         {"optimization_level", 0},
                                         {"parser_debug", 0},
                                         {"verbose", 0},
                                         {"quiet", 0},
                                         {"site_import", true},
                                         {"write_bytecode", true},
                                         {"buffered_stdio", true},
                                         {"legacy_windows_stdio", false, with(on_windows)},
                                         {"legacy_windows_fs_encoding", false, with(on_windows)}});

} // namespace detail

/// Behaves as the python command: it reads the command line, the environment and the locale.
inline constexpr auto python = detail::refined(detail::decided, "python",
                                               {{"_config_init", 2},
                                                {"isolated", false},
                                                {"use_environment", true},
                                                {"user_site_directory", true},
                                                {"pathconfig_warnings", true},
                                                {"parse_argv", true},
                                                {"configure_c_stdio", true},
                                                {"coerce_c_locale", unset},
                                                {"coerce_c_locale_warn", unset},
                                                {"utf8_mode", unset}});

/// CPython's own preset for embedding.
inline constexpr auto isolated = detail::refined(detail::decided, "isolated",
                                                 {{"_config_init", 3},
                                                  {"isolated", true},
                                                  {"use_environment", false},
                                                  {"user_site_directory", false},
                                                  {"pathconfig_warnings", false},
                                                  {"safe_path", true},
                                                  {"configure_locale", false},
                                                  {"dev_mode", false},
                                                  {"install_signal_handlers", false},
                                                  {"use_hash_seed", false},
                                                  {"faulthandler", false, before(14)},
                                                  {"tracemalloc", 0},
                                                  {"perf_profiling", 0, since(12)},
                                                  {"int_max_str_digits", 4300, since(12)}});

/// Isolated, UTF-8, and tied to the installation of the loaded libpython, whatever PATH and the environment say.
inline constexpr auto embedded =
    detail::refined(isolated, "embedded", {{"utf8_mode", true}, {"own_installation", true}});

/// For short-lived hosts that bring their own modules: `embedded` without site, and with `fast_start`.
inline constexpr auto lean = detail::refined(embedded, "lean", {{"site_import", false}, {"fast_start", true}});

} // namespace preflight::cpython
