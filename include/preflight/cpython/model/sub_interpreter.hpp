#pragma once

#include <preflight/config/check.hpp>
#include <preflight/cpython/model/declare.hpp>
#include <preflight/cpython/model/refine.hpp>

// PyInterpreterConfig: the settings of a sub-interpreter.
namespace preflight::cpython {
namespace declare {

inline constexpr auto sub_fields = preflight::schema(
    PREFLIGHT_MEMBER(use_main_obmalloc, as<bool>("Share the main interpreter's allocator").only(since(12))),
    PREFLIGHT_MEMBER(allow_fork, as<bool>("Allow os.fork").only(since(12))),
    PREFLIGHT_MEMBER(allow_exec, as<bool>("Allow os.execv and its like").only(since(12))),
    PREFLIGHT_MEMBER(allow_threads, as<bool>("Allow threads").only(since(12))),
    PREFLIGHT_MEMBER(allow_daemon_threads, as<bool>("Allow daemon threads").only(since(12))),
    PREFLIGHT_MEMBER(check_multi_interp_extensions,
                     as<bool>("Refuse extension modules that are not made for several interpreters").only(since(12))),
    PREFLIGHT_MEMBER(gil,
                     as<int>("Whether the GIL is shared").one_of("default shared own").range(0, 2).only(since(12))));

template <name Name>
constexpr const cell& sub_field(audit& c) noexcept {
    return c[position_of<schema_type<sub_fields>, Name>];
}

inline constexpr auto sub_schema = preflight::schema(
    variants<target>{describe_condition}, sub_fields, rule<"own-gil-version">([](audit& c) PREFLIGHT_COLD {
        if (before(12).holds(c.facts()) && sub_field<"gil">(c).number == 2)
            c.error("{gil} needs Python 3.12 or later. Use shared_gil.");
    }),
    rule<"own-gil-shared-allocator">([](audit& c) PREFLIGHT_COLD {
        if (without(is_free_threaded).holds(c.facts()) && sub_field<"gil">(c).number == 2 &&
            sub_field<"use_main_obmalloc">(c).number != 0)
            c.error("{gil} with {use_main_obmalloc} lets two threads use one allocator unguarded, which crashes. Set "
                    "use_main_obmalloc = false.");
    }),
    rule<"unchecked-extensions">([](audit& c) PREFLIGHT_COLD {
        if (sub_field<"check_multi_interp_extensions">(c).number != 0) return;
        if (with(is_free_threaded).holds(c.facts()))
            c.error("{check_multi_interp_extensions} is refused by a free-threaded build. Set it to true.");
        else if (sub_field<"use_main_obmalloc">(c).number == 0)
            c.error("{check_multi_interp_extensions} is refused with {use_main_obmalloc}. Set one of them to true.");
    }),
    rule<"daemons-without-threads">([](audit& c) PREFLIGHT_COLD {
        const cell& daemons = sub_field<"allow_daemon_threads">(c);
        if (daemons.number != 0 && daemons.from.is_chosen() && sub_field<"allow_threads">(c).number == 0)
            c.error("{allow_daemon_threads} has no effect: {allow_threads}. Set allow_threads = true as well.");
    }));

} // namespace declare

using declare::sub_schema;
using sub_config = preflight::config<sub_schema>;

/// As Py_NewInterpreter: one GIL and one allocator for all.
inline constexpr auto shared_gil = detail::refined(defaults<sub_schema>, "shared_gil",
                                                   {{"use_main_obmalloc", true},
                                                    {"allow_fork", true},
                                                    {"allow_exec", true},
                                                    {"allow_threads", true},
                                                    {"allow_daemon_threads", true},
                                                    {"check_multi_interp_extensions", true, with(is_free_threaded)},
                                                    {"gil", 1}});

/// Runs in parallel with other interpreters, and imports only the extension modules that can.
inline constexpr auto own_gil = detail::refined(
    defaults<sub_schema>, "own_gil", {{"allow_threads", true}, {"check_multi_interp_extensions", true}, {"gil", 2}});

} // namespace preflight::cpython
