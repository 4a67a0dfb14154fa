#pragma once

#include <preflight/cpython/model/rules/questions.hpp>

// Values inside a field's range that CPython refuses, ignores or gets wrong.
namespace preflight::cpython::ask {

inline constexpr auto value_rules = preflight::schema(
    rule<"unsupported-version">([](audit& c) PREFLIGHT_COLD {
        if (is(c, with(is_unsupported)))
            c.error("The target is not a supported CPython. Name one from 3.{} to 3.{}; free-threading needs 3.13.",
                    {to_text(oldest_minor), to_text(newest_minor)});
    }),
    rule<"left-unset">([](audit& c) PREFLIGHT_COLD {
        if (number(c, "_config_init") == 1 || c.is_doubtful()) return;
        for (const binding& bound : c.table().bindings) {
            const bool has_fallback =
                bound.field == field_id("isolated").position || bound.field == field_id("use_environment").position;
            if (bound.channel != legacy_global || has_fallback || !is(c, c.table().fields[bound.field].where)) continue;
            c.next_question();
            if (!c[bound.field].is_unset) continue;
            c.error("{} is never decided: only the compat preset fills it in, from {}. Give it a value.",
                    {about(c, field_id(bound.field)), bound.name});
        }
    }),
    rule<"embedded-nul">([](audit& c) PREFLIGHT_COLD {
        for (std::size_t i = 0; i < field_count; ++i) {
            const cell& value = c.values()[i];
            if (!value.from.is_chosen()) continue;
            bool has_nul = contains(value.string, '\0');
            for (const text& item : value.items) has_nul = has_nul || contains(item, '\0');
            if (has_nul) c.error("{} would be cut off at its NUL character. Remove it.", {about(c, field_id(i))});
        }
    }),
    rule<"optimization-level">([](audit& c) PREFLIGHT_COLD {
        if (number(c, "optimization_level") > 2)
            c.warning("{optimization_level} does no more than 2, and cannot use the cached bytecode of 2. Use 2.");
    }),
    rule<"digit-limit">([](audit& c) PREFLIGHT_COLD {
        if (on(c, "int_max_str_digits") && number(c, "int_max_str_digits") < 640)
            c.error("{int_max_str_digits} is not enforced below 640 digits. Use 640 or more, or 0 for no limit.");
    }),
    rule<"import-time-level">([](audit& c) PREFLIGHT_COLD {
        if (is(c, before(14)) && number(c, "import_time") == 2)
            c.error("{import_time} acts as 1 before Python 3.14. Use 1.");
    }),
    rule<"perf-support">([](audit& c) PREFLIGHT_COLD {
        if (!is(c, since(12)) || !on(c, "perf_profiling")) return;
        if (is(c, with(on_windows)) || is(c, with(on_apple) && before(15)))
            c.error("{perf_profiling} has no effect on this platform. Leave it out.");
        else if (is(c, before(13)) && number(c, "perf_profiling") == 2)
            c.error("{perf_profiling} acts as 1 before Python 3.13. Use 1.");
    }),
    rule<"lazy-imports-off">([](audit& c) PREFLIGHT_COLD {
        if (is(c, since(15)) && off(c, "lazy_imports"))
            c.error("{lazy_imports} is refused by CPython. Set it to pf::unset for ordinary imports.");
    }),
    rule<"allocator-build">([](audit& c) PREFLIGHT_COLD {
        const std::int64_t allocator = number(c, "allocator");
        if (is(c, before(13)) && (allocator == 7 || allocator == 8))
            c.error("{allocator} needs Python 3.13 or later. Use pymalloc, or leave it out.");
        if (is(c, with(is_free_threaded)) && allocator >= 3 && allocator <= 6)
            c.error("{allocator} stops a free-threaded build from collecting cycles. Use mimalloc, or leave it out.");
    }),
    rule<"debug-build">([](audit& c) PREFLIGHT_COLD {
        if (is(c, with(is_debug))) return;
        if (on(c, "show_ref_count")) c.error("{show_ref_count} has no effect outside a debug build. Leave it out.");
        c.next_question();
        if (on(c, "parser_debug")) c.warning("{parser_debug} traces nothing outside a debug build. Leave it out.");
    }),
    rule<"trace-refs-build">([](audit& c) PREFLIGHT_COLD {
        if (on(c, "dump_refs") || is_set(c, "dump_refs_file"))
            c.warning("{dump_refs} and {dump_refs_file} act only in a build configured --with-trace-refs.");
    }),
    rule<"no-importlib">([](audit& c) PREFLIGHT_COLD {
        if (off(c, "_install_importlib"))
            c.error("{_install_importlib} gives an interpreter that cannot run code. Leave it on; for a bare start, "
                    "set _init_main = false.");
    }),
    rule<"default-encoding-field">([](audit& c) PREFLIGHT_COLD {
        if (on(c, "warn_default_encoding"))
            c.error("{warn_default_encoding} has no effect: CPython resets the field. Put -X warn_default_encoding in "
                    "argv and set parse_argv = true.");
    }));

} // namespace preflight::cpython::ask
