#pragma once

#include <preflight/cpython/model/declare.hpp>

namespace preflight::cpython {
namespace declare {

/// Every member of PyPreConfig and PyConfig, then the library's own fields. A field's sources are read in the order
/// in which they stand here.
inline constexpr auto fields = preflight::schema(
    // Pre-configuration
    PREFLIGHT_MEMBER(
        _config_init,
        as<int>("Which of the three presets the structs started from: 1 compat, 2 python, 3 isolated").range(1, 3)),
    PREFLIGHT_MEMBER(isolated,
                     as<open_flag>("Ignore the environment, the user's site directory and the script's directory")
                         .unset_is(-1)
                         .flag("-I", turns_on.in_phase(early_phase))
                         .source(legacy_global, "Py_IsolatedFlag", copies_global)),
    PREFLIGHT_MEMBER(use_environment, as<open_flag>("Read the PYTHON* variables")
                                          .unset_is(-1)
                                          .flag("-E", turns_off.in_phase(early_phase))
                                          .source(legacy_global, "Py_IgnoreEnvironmentFlag", negates_global)),
    PREFLIGHT_MEMBER(parse_argv, as<bool>("Parse argv as the python command does")),
    PREFLIGHT_MEMBER(dev_mode, as<open_flag>("Development mode: extra checks and warnings")
                                   .unset_is(-1)
                                   .option("-X dev", if_unset.gives(1).in_phase(early_phase))
                                   .env("PYTHONDEVMODE", if_unset.gives(1).in_phase(early_phase))),
    PREFLIGHT_MEMBER(configure_locale, as<bool>("Set the process's LC_CTYPE from the environment")),
    PREFLIGHT_MEMBER(coerce_c_locale, as<open_int>("Replace the C locale with a UTF-8 one: 1 if it is in use, 2 always")
                                          .unset_is(-1)
                                          .level(2)
                                          .env("PYTHONCOERCECLOCALE",
                                               if_unset.parsed_by(parse::coerce_c_locale).in_phase(locale_phase))),
    PREFLIGHT_MEMBER(
        coerce_c_locale_warn,
        as<open_flag>("Warn when the C locale is replaced or kept")
            .unset_is(-1)
            .env("PYTHONCOERCECLOCALE", if_unset.parsed_by(parse::coerce_c_locale_warn).in_phase(locale_phase))),
    PREFLIGHT_MEMBER(legacy_windows_fs_encoding,
                     as<open_flag>("Encode paths with the ANSI code page")
                         .unset_is(-1)
                         .only(with(on_windows))
                         .env("PYTHONLEGACYWINDOWSFSENCODING", raises_level.in_phase(early_phase))
                         .source(legacy_global, "Py_LegacyWindowsFSEncodingFlag", copies_global)),
    PREFLIGHT_MEMBER(
        utf8_mode,
        as<open_flag>("Use UTF-8 whatever the locale is")
            .unset_is(-1)
            .option("-X utf8", if_unset.parsed_by(parse::utf8_mode, "0 or 1").in_phase(preconfig_phase))
            .env("PYTHONUTF8", if_unset.parsed_by(parse::exactly_zero_or_one, "0 or 1").in_phase(preconfig_phase))),
    PREFLIGHT_MEMBER(
        allocator,
        as<open_int>("The memory allocator")
            .unset_is(0)
            .one_of(parse::allocator_names)
            .range(0, 8)
            .env("PYTHONMALLOC", if_unset
                                     .parsed_by(parse::allocator<0x7E>,
                                                "default, debug, malloc, pymalloc, or one of the last two with _debug")
                                     .in_phase(preconfig_phase)
                                     .when(before(13)))
            .env("PYTHONMALLOC",
                 if_unset
                     .parsed_by(parse::allocator<0x1FE>,
                                "default, debug, malloc, pymalloc, mimalloc, or one of the last three with _debug")
                     .in_phase(preconfig_phase)
                     .when(since(13) && without(is_free_threaded)))
            .env("PYTHONMALLOC",
                 if_unset.parsed_by(parse::allocator<0x186>, "default, debug, mimalloc or mimalloc_debug")
                     .in_phase(preconfig_phase)
                     .when(with(is_free_threaded)))),

    // The process
    PREFLIGHT_MEMBER(install_signal_handlers, as<bool>("Take SIGINT, and ignore SIGPIPE and SIGXFSZ")),
    PREFLIGHT_MEMBER(configure_c_stdio,
                     as<open_flag>("Set the buffering and mode of C's standard streams").unset_is(-1).otherwise(1)),
    PREFLIGHT_MEMBER(buffered_stdio, as<open_flag>("Buffer standard output and error")
                                         .unset_is(-1)
                                         .flag("-u", turns_off)
                                         .env("PYTHONUNBUFFERED", off_unless_zero)
                                         .source(legacy_global, "Py_UnbufferedStdioFlag", negates_global)),
    PREFLIGHT_MEMBER(legacy_windows_stdio, as<open_flag>("Write bytes to the console instead of Unicode")
                                               .unset_is(-1)
                                               .only(with(on_windows))
                                               .env("PYTHONLEGACYWINDOWSSTDIO", raises_level)
                                               .source(legacy_global, "Py_LegacyWindowsStdioFlag", copies_global)),
    PREFLIGHT_MEMBER(use_system_logger,
                     as<bool>("Send standard output and error to the system log").only(since(14) && with(on_apple))),
    PREFLIGHT_MEMBER(filesystem_encoding, as<string>("The encoding of paths, arguments and variables")),
    PREFLIGHT_MEMBER(filesystem_errors, as<string>("The error handler that goes with filesystem_encoding")),
    PREFLIGHT_MEMBER(stdio_encoding, as<string>("The encoding of the standard streams")
                                         .env("PYTHONIOENCODING", if_unset.parsed_by(parse::io_encoding))),
    PREFLIGHT_MEMBER(stdio_errors, as<string>("The error handler of standard input and output")
                                       .env("PYTHONIOENCODING", if_unset.parsed_by(parse::io_errors))),
    PREFLIGHT_MEMBER(cpu_count,
                     as<open_int>("The number of processors that os.cpu_count reports")
                         .unset_is(-1)
                         .range(1, INT32_MAX)
                         .only(since(13))
                         .env("PYTHON_CPU_COUNT", if_open.parsed_by(parse::cpu_count, "default or a number from 1 up"))
                         .option("-X cpu_count", if_open.parsed_by(parse::cpu_count, "default or a number from 1 up"))),

    // The command line
    PREFLIGHT_MEMBER(argv, as<strings>("sys.argv, or the command line to parse")),
    PREFLIGHT_MEMBER(orig_argv, as<strings>("sys.orig_argv; a copy of argv if left empty")),
    PREFLIGHT_MEMBER(xoptions, as<strings>("Options as -X takes them").flag("-X", appends.in_phase(early_phase))),
    PREFLIGHT_MEMBER(warnoptions,
                     as<strings>("Warning filters as -W takes them; the last has the highest priority")
                         .flag("-W", appends)
                         .env("PYTHONWARNINGS", appends.parsed_by(parse::comma_list).in_phase(warning_phase))),
    PREFLIGHT_MEMBER(run_command,
                     as<string>("The code that run_main runs").flag("-c", if_unset.parsed_by(parse::command))),
    PREFLIGHT_MEMBER(run_module, as<string>("The module that run_main runs").flag("-m", if_unset)),
    PREFLIGHT_MEMBER(run_filename, as<string>("The script that run_main runs").as_path()),
    PREFLIGHT_MEMBER(skip_source_first_line, as<bool>("Skip the first line of run_filename").flag("-x", turns_on)),
    PREFLIGHT_MEMBER(inspect, as<open_int>("Show the prompt after the program has run")
                                  .unset_is(-1)
                                  .level()
                                  .flag("-i", counts)
                                  .env("PYTHONINSPECT", raises_level.when(before(13)))
                                  .env("PYTHONINSPECT", turns_on.when(since(13)))
                                  .source(legacy_global, "Py_InspectFlag", copies_global)),
    PREFLIGHT_MEMBER(interactive, as<open_int>("Treat standard input as a terminal")
                                      .unset_is(-1)
                                      .level()
                                      .flag("-i", counts)
                                      .source(legacy_global, "Py_InteractiveFlag", copies_global)),
    PREFLIGHT_MEMBER(quiet, as<open_int>("Show no banner before the prompt")
                                .unset_is(-1)
                                .level()
                                .flag("-q", counts)
                                .source(legacy_global, "Py_QuietFlag", copies_global)),

    // The language
    PREFLIGHT_MEMBER(optimization_level, as<open_int>("1 removes assertions, 2 docstrings as well")
                                             .unset_is(-1)
                                             .level()
                                             .flag("-O", counts)
                                             .env("PYTHONOPTIMIZE", raises_level)
                                             .source(legacy_global, "Py_OptimizeFlag", copies_global)),
    PREFLIGHT_MEMBER(bytes_warning, as<open_int>("Mixing bytes with str: 1 warns, 2 raises")
                                        .unset_is(-1)
                                        .level()
                                        .flag("-b", counts)
                                        .source(legacy_global, "Py_BytesWarningFlag", copies_global)),
    PREFLIGHT_MEMBER(warn_default_encoding, as<bool>("Warn when a file is opened without an encoding")
                                                .option("-X warn_default_encoding", turns_on.in_phase(early_phase))
                                                .env("PYTHONWARNDEFAULTENCODING", turns_on.in_phase(early_phase))),
    PREFLIGHT_MEMBER(use_hash_seed,
                     as<open_flag>("Hash with hash_seed instead of a random seed")
                         .unset_is(-1)
                         .flag("-R", turns_off)
                         .env("PYTHONHASHSEED",
                              if_unset.parsed_by(parse::seed_plus_one, "random or a number from 0 to 4294967295"))),
    PREFLIGHT_MEMBER(
        hash_seed, as<std::int64_t>("The seed of str and bytes hashes").range(0, UINT32_MAX).implies("use_hash_seed")),
    PREFLIGHT_MEMBER(
        int_max_str_digits,
        as<open_int>("The most digits that int and str convert: 0 for no limit, or at least 640")
            .unset_is(-1)
            .range(0, INT32_MAX)
            .only(since(12))
            .env("PYTHONINTMAXSTRDIGITS",
                 if_open.parsed_by(parse::digit_limit, "0 or at least 640").when(without(is_unsupported)))
            .option("-X int_max_str_digits",
                    if_open.parsed_by(parse::digit_limit, "0 or at least 640").when(without(is_unsupported)))
            .otherwise(4300)),
    PREFLIGHT_MEMBER(code_debug_ranges, as<bool>("Keep column numbers in code objects")
                                            .env("PYTHONNODEBUGRANGES", turns_off)
                                            .option("-X no_debug_ranges", turns_off)),
    PREFLIGHT_MEMBER(thread_inherit_context, as<bool>("Start threads with a copy of the caller's context")
                                                 .only(since(14))
                                                 .env("PYTHON_THREAD_INHERIT_CONTEXT", zero_or_one)
                                                 .option("-X thread_inherit_context", zero_or_one)),
    PREFLIGHT_MEMBER(context_aware_warnings, as<bool>("Keep warning filters in a context variable")
                                                 .only(since(14))
                                                 .env("PYTHON_CONTEXT_AWARE_WARNINGS", zero_or_one)
                                                 .option("-X context_aware_warnings", zero_or_one)),
    PREFLIGHT_MEMBER(
        enable_gil,
        as<open_flag>("Run a free-threaded build with the GIL")
            .unset_is(-1)
            .only(since(13) && with(is_free_threaded))
            .env("PYTHON_GIL", reading().parsed_by(parse::exactly_zero_or_one, "0 or 1"))
            .option("-X gil", reading().parsed_by(parse::exactly_zero_or_one, "0 or 1"))
            .env("PYTHON_GIL", reading()
                                   .parsed_by(parse::exactly_one, "1, since this build cannot disable the GIL")
                                   .when(since(13) && without(is_free_threaded)))
            .option("-X gil", reading()
                                  .parsed_by(parse::exactly_one, "1, since this build cannot disable the GIL")
                                  .when(since(13) && without(is_free_threaded)))),
    PREFLIGHT_MEMBER(tlbc_enabled, as<bool>("Give each thread its own copy of the bytecode")
                                       .only(since(14) && with(is_free_threaded))
                                       .env("PYTHON_TLBC", zero_or_one)
                                       .option("-X tlbc", zero_or_one)),

    // Imports
    PREFLIGHT_MEMBER(site_import, as<open_flag>("Import site, which adds site-packages to the path")
                                      .unset_is(-1)
                                      .flag("-S", turns_off)
                                      .source(legacy_global, "Py_NoSiteFlag", negates_global)),
    PREFLIGHT_MEMBER(user_site_directory, as<open_flag>("Let site add the user's own site-packages")
                                              .unset_is(-1)
                                              .flag("-s", turns_off)
                                              .env("PYTHONNOUSERSITE", off_unless_zero)
                                              .source(legacy_global, "Py_NoUserSiteDirectory", negates_global)),
    PREFLIGHT_MEMBER(safe_path, as<bool>("Keep the script's directory and the working directory out of sys.path")
                                    .flag("-P", turns_on)
                                    .env("PYTHONSAFEPATH", turns_on)),
    PREFLIGHT_MEMBER(write_bytecode, as<open_flag>("Write .pyc files")
                                         .unset_is(-1)
                                         .flag("-B", turns_off)
                                         .env("PYTHONDONTWRITEBYTECODE", off_unless_zero)
                                         .source(legacy_global, "Py_DontWriteBytecodeFlag", negates_global)),
    PREFLIGHT_MEMBER(pycache_prefix, as<string>("A directory for .pyc files, in place of __pycache__")
                                         .as_path()
                                         .env("PYTHONPYCACHEPREFIX", if_open.parsed_by(parse::text_or_unset))
                                         .option("-X pycache_prefix", if_open.parsed_by(parse::text_or_unset))),
    PREFLIGHT_MEMBER(check_hash_pycs_mode, as<string>("When hash-based .pyc files are checked against their source")
                                               .one_of("default always never")
                                               .flag("--check-hash-based-pycs")),
    PREFLIGHT_MEMBER(
        use_frozen_modules,
        as<bool>("Import start-up modules from libpython instead of the disk")
            .env("PYTHON_FROZEN_MODULES",
                 reading().parsed_by(parse::on_or_off, "on or off").in_phase(import_phase).when(since(13)))
            .option("-X frozen_modules", reading().parsed_by(parse::on_or_off, "on or off").in_phase(import_phase))),
    PREFLIGHT_MEMBER(lazy_imports,
                     as<open_flag>("Make every import lazy; unset leaves it to the lazy keyword")
                         .unset_is(-1)
                         .only(since(15))
                         .env("PYTHON_LAZY_IMPORTS", if_open.parsed_by(parse::lazy_imports, "all or normal"))
                         .option("-X lazy_imports", if_open.parsed_by(parse::lazy_imports, "all or normal"))),

    // Paths
    PREFLIGHT_MEMBER(program_name, as<string>("The name from which the executable is found")),
    PREFLIGHT_MEMBER(home, as<string>("The installation, as prefix or prefix:exec_prefix").as_path()),
    PREFLIGHT_MEMBER(
        pythonpath_env,
        as<string>("Directories ahead of the standard library, joined as in PYTHONPATH").env("PYTHONPATH", if_unset)),
    PREFLIGHT_MEMBER(platlibdir,
                     as<string>("The name of the installation's library directory").env("PYTHONPLATLIBDIR", if_unset)),
    PREFLIGHT_MEMBER(
        module_search_paths,
        as<strings>("The whole of sys.path before site runs").as_path().implies("module_search_paths_set")),
    PREFLIGHT_MEMBER(module_search_paths_set, as<bool>("Use module_search_paths instead of computing them")),
    PREFLIGHT_MEMBER(stdlib_dir, as<string>("The directory of the standard library").as_path()),
    PREFLIGHT_MEMBER(executable, as<string>("sys.executable").as_path()),
    PREFLIGHT_MEMBER(base_executable, as<string>("The executable outside any virtual environment").as_path()),
    PREFLIGHT_MEMBER(prefix, as<string>("sys.prefix").as_path()),
    PREFLIGHT_MEMBER(base_prefix, as<string>("sys.base_prefix").as_path()),
    PREFLIGHT_MEMBER(exec_prefix, as<string>("sys.exec_prefix").as_path()),
    PREFLIGHT_MEMBER(base_exec_prefix, as<string>("sys.base_exec_prefix").as_path()),
    PREFLIGHT_MEMBER(sys_path_0, as<string>("The first entry of sys.path in sub-interpreters").only(since(13))),
    PREFLIGHT_MEMBER(pathconfig_warnings, as<open_flag>("Let the path search print warnings")
                                              .unset_is(-1)
                                              .env("PYTHON_PATHCONFIG_WARNINGS", zero_or_one.when(since(15)))
                                              .option("-X pathconfig_warnings", zero_or_one.when(since(15)))
                                              .source(legacy_global, "Py_FrozenFlag", negates_global)),

    // Debugging
    PREFLIGHT_MEMBER(verbose, as<open_int>("Trace imports: 1 those that succeed, 2 every file tried")
                                  .unset_is(-1)
                                  .level()
                                  .flag("-v", counts)
                                  .env("PYTHONVERBOSE", raises_level)
                                  .source(legacy_global, "Py_VerboseFlag", copies_global)),
    PREFLIGHT_MEMBER(faulthandler, as<open_flag>("Print the Python traceback on a crash")
                                       .unset_is(-1)
                                       .env("PYTHONFAULTHANDLER", if_unset.gives(1))
                                       .option("-X faulthandler", if_unset.gives(1))
                                       .otherwise(0)),
    PREFLIGHT_MEMBER(tracemalloc, as<open_int>("Trace allocations, keeping this many frames")
                                      .unset_is(-1)
                                      .level(65535)
                                      .env("PYTHONTRACEMALLOC", if_open.parsed_by(parse::frames, "a number from 0 up"))
                                      .option("-X tracemalloc", if_open.parsed_by(parse::frames, "a number from 0 up"))
                                      .otherwise(0)),
    PREFLIGHT_MEMBER(
        import_time,
        as<open_int>("Time imports: 1 new ones, 2 repeated ones too")
            .unset_is(-1)
            .level(2)
            .env("PYTHONPROFILEIMPORTTIME", turns_on.when(before(14)))
            .option("-X importtime", turns_on.when(before(14)))
            .env("PYTHONPROFILEIMPORTTIME", if_open.parsed_by(parse::import_time, "0, 1 or 2").when(since(14)))
            .option("-X importtime", if_open.parsed_by(parse::import_time, "0, 1 or 2").when(since(14)))
            .otherwise(0)),
    PREFLIGHT_MEMBER(perf_profiling,
                     as<open_int>("Support Linux perf: 1 with a map file, 2 with a jitdump")
                         .unset_is(-1)
                         .level(2)
                         .only(since(12))
                         .env("PYTHONPERFSUPPORT", if_open.parsed_by(parse::number_selects<1>))
                         .option("-X perf", if_open.gives(1))
                         .env("PYTHON_PERF_JIT_SUPPORT", if_open.parsed_by(parse::number_selects<2>).when(since(13)))
                         .option("-X perf_jit", if_open.gives(2).when(since(13)))
                         .otherwise(0)),
    PREFLIGHT_MEMBER(remote_debug, as<open_flag>("Let a debugger in another process inject code")
                                       .unset_is(-1)
                                       .only(since(14))
                                       .env("PYTHON_DISABLE_REMOTE_DEBUG", if_unset.gives(0).even_if_empty())
                                       .option("-X disable-remote-debug", if_unset.gives(0))
                                       .otherwise(1)),
    PREFLIGHT_MEMBER(parser_debug, as<open_int>("Trace the parser, in a debug build")
                                       .unset_is(-1)
                                       .level()
                                       .flag("-d", counts)
                                       .env("PYTHONDEBUG", raises_level)
                                       .source(legacy_global, "Py_DebugFlag", copies_global)),
    PREFLIGHT_MEMBER(
        show_ref_count,
        as<bool>("Print the total reference count at exit, in a debug build").option("-X showrefcount", turns_on)),
    PREFLIGHT_MEMBER(
        dump_refs,
        as<bool>("Print the objects alive at exit, in a build that traces references").env("PYTHONDUMPREFS", turns_on)),
    PREFLIGHT_MEMBER(dump_refs_file,
                     as<string>("Write the objects alive at exit to this file, in a build that traces references")
                         .as_path()
                         .env("PYTHONDUMPREFSFILE", if_unset)),
    PREFLIGHT_MEMBER(malloc_stats,
                     as<bool>("Print the allocator's statistics at exit").env("PYTHONMALLOCSTATS", turns_on)),
    PREFLIGHT_MEMBER(pymalloc_hugepages,
                     as<bool>("Put pymalloc's arenas on huge pages")
                         .only(since(15))
                         .env("PYTHON_PYMALLOC_HUGEPAGES", reading().parsed_by(parse::on_unless_zero))),
    PREFLIGHT_MEMBER(run_presite, as<string>("A module to import before site")
                                      .only(since(13) && with(is_debug))
                                      .env("PYTHON_PRESITE", if_open.parsed_by(parse::text_or_unset))
                                      .option("-X presite", if_open.parsed_by(parse::text_or_unset))),
    PREFLIGHT_MEMBER(_pystats, as<bool>("Collect interpreter statistics")
                                   .only(since(13) && with(has_stats))
                                   .env("PYTHONSTATS", turns_on)
                                   .option("-X pystats", turns_on)),

    // Private to CPython
    PREFLIGHT_MEMBER(_install_importlib, as<bool>("Set up imports; off only while CPython itself is built")),
    PREFLIGHT_MEMBER(_init_main, as<bool>("Go on from the core to the main start-up; if off, finish does that later")),
    PREFLIGHT_MEMBER(_is_python_build, as<bool>("The executable is in a CPython build tree")),
    PREFLIGHT_MEMBER(_isolated_interpreter, as<bool>("Forbid threads and subprocesses").only(before(12))),

    // What embedders mean and CPython cannot say
    field<"own_installation", bool>("Use the standard library and executable that belong to the loaded libpython"),
    field<"venv", string>("A virtual or conda environment whose packages are to be used").as_path(),
    field<"bundle", string>("A relocatable installation: a prefix, a standard library directory or a zip of one")
        .as_path(),
    field<"priority_paths", strings>("Directories to search before the default ones").as_path(),
    field<"extra_paths", strings>("Directories to search after the standard library and before site-packages")
        .as_path(),
    field<"site_dirs", strings>("Directories to add as site does, .pth files included").as_path(),
    field<"ignore_sigpipe", bool>("Ignore SIGPIPE until shutdown, so that a closed pipe raises BrokenPipeError"),
    field<"fast_start", bool>("Start without collecting garbage or listing the standard library"),
    field<"huge_pages", bool>("Put what the first start allocates on transparent huge pages, on Linux"),
    field<"release_gil", bool>("Release the GIL once Python has started"),
    field<"finalize", bool>("Finalize Python at shutdown; if off, only flush it").defaults_to(true));

} // namespace declare

using declare::fields;

} // namespace preflight::cpython
