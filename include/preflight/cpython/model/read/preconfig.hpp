#pragma once

#include <preflight/cpython/model/read/locale.hpp>
#include <preflight/cpython/model/read/splitter.hpp>

namespace preflight::cpython::detail {

/// Under the compat preset, fills unset fields from Py_OptimizeFlag and its like.
PREFLIGHT_COLD constexpr void read_legacy_globals(resolving& r) noexcept {
    for (const binding& bound : bindings_of<legacy_global>) {
        if (!is_open(r.values(), bound)) continue;
        const text value = r.fact(question::legacy, bound.name);
        read_source(r.values(), bound, {{}, value.empty() ? "0" : value.view(), true}, source::implied,
                    r.outcome.problems);
    }
    if (integer mode; parse_integer(r.fact(question::legacy, "Py_UTF8Mode"), mode) && 0 < mode)
        r.put("utf8_mode", mode.bits(), "Py_UTF8Mode", source::implied);
}

/// What the program has said outside its settings: the command line that stands for argv, and the legacy globals.
template <exposure E>
constexpr void read_program(resolving& r) noexcept {
    if (const rows<text> words = r.machine.command_line(); words.count != 0 && !r["argv"].from.is_chosen()) {
        list<text> argv;
        argv.reserve(words.count);
        for (const text& word : words) argv.emplace_back() = word;
        r.put("argv", std::move(argv), "the program's arguments");
    }
    if constexpr (E.legacy_globals)
        if (r["_config_init"].number == 1) read_legacy_globals(r);
}

/// CPython's first look at the command line, for -E, -I and -X only.
template <bool Parses>
PREFLIGHT_OUTLINE constexpr void read_early_flags(resolving& r) noexcept {
    if (r["parse_argv"].number != 1) return;
    splitter<Parses> options(r["argv"].items, r.target);
    for (option_kind next = options.next(); next != option_kind::end; next = options.next()) {
        if (next != option_kind::flag) continue;
        if (options.names_program()) return;
        options.apply(r, early_phase);
    }
}

template <exposure E>
constexpr bool read_preconfig(resolving& r) noexcept {
    r.options_from_code = r["xoptions"].items.size();
    if constexpr (E.command_line) read_early_flags<E.command_line>(r);
    if constexpr (E.options) {
        for (const text& option : r["xoptions"].items)
            r.option_sieve |= sieve_bit(first_part(option, option.view().find('=')));
    }
    if (r["isolated"].is_unset) r.put("isolated", 0, "", source::default_value);
    if (r["use_environment"].is_unset) r.put("use_environment", 0, "", source::default_value);
    if (r.on("isolated")) {
        r.put("use_environment", 0, "isolated", source::implied);
        r.put("user_site_directory", 0, "isolated", source::implied);
        r.put("safe_path", 1, "isolated", source::implied);
    }
    r.put("warn_default_encoding", 0, "CPython resets this field");
    if (!read_phase<E>(r, early_phase)) return false;
    if (r["dev_mode"].is_unset) r.put("dev_mode", 0, "", source::default_value);
    if (E.other_platforms && r.target.is_windows() && r["legacy_windows_fs_encoding"].number != 0)
        r.put("utf8_mode", 0, "legacy_windows_fs_encoding", source::implied);
    if (!read_phase<E>(r, preconfig_phase)) return false;
    if (r.on("dev_mode") && r["allocator"].is_unset) r.put("allocator", 2, "dev_mode", source::implied);

    find_locale<E>(r);
    if (r["utf8_mode"].is_unset && r.minor() >= 15) r.put("utf8_mode", 1, "", source::default_value);
    if (r["utf8_mode"].is_unset) r.put("utf8_mode", r.is_in_c_locale() ? 1 : 0, "the locale");
    if (r.on("configure_locale")) read_phase<E>(r, locale_phase);
    decide_coercion<E>(r);
    return true;
}

} // namespace preflight::cpython::detail
