#pragma once

#include <preflight/cpython/embed/this_machine.hpp>

namespace preflight::cpython {

namespace detail {

/// The value of `'key': 'value'` in a _sysconfigdata module.
PREFLIGHT_COLD inline std::string_view build_variable(std::string_view module, std::string_view key) noexcept {
    const text pattern = concat({" '", key, "': '"});
    const std::size_t start = find_first(module, pattern);
    return start == not_found ? "" : cut(rest_from(module, start + pattern.size()), '\'').before;
}

/// Takes the build's values from the installation at `prefix`, if its own record says that it was built for there.
PREFLIGHT_COLD inline bool read_build(std::string_view prefix, target& facts) noexcept {
    const std::string_view threads = facts.free_threaded ? "t" : "";
    for (const char* platlibdir : {"lib", "lib64"}) {
        const text stdlib = concat({prefix, "/", platlibdir, "/python3.", to_text(facts.version.minor), threads});
        const text record = find_entry(stdlib, concat({"_sysconfigdata_", threads, facts.debug ? "d_" : "_"}), ".py");
        if (record.empty()) continue;
        const text module = file(concat({stdlib, "/", record})).read(0, std::size_t{1} << 20U);
        if (!same(build_variable(module, "prefix"), prefix)) continue;
        build& made = facts.build;
        pieces key("prefix exec_prefix PLATLIBDIR PYTHONPATH VPATH", ' ');
        held_text* const values[] = {&made.prefix, &made.exec_prefix, &made.platlibdir, &made.pythonpath, &made.vpath};
        for (held_text* value : values)
            if (key.next()) *value = build_variable(module, *key);
        facts.jit = contains(module, "-D_Py_TIER2=1");
        return made.is_known = true;
    }
    return false;
}

} // namespace detail

/// The loaded libpython, with what was compiled into it. The prefix is a string among libpython's constants; it counts
/// as found only if an installation there confirms it. Otherwise `build.is_known` is false.
PREFLIGHT_COLD inline target this_target() noexcept {
    target facts = header_target;
    facts.build.conda = facts.is_windows() && contains(Py_GetVersion(), "conda");
    const std::string_view constants = system::image_of(detail::in_libpython()).constants;
    for (std::size_t start = constants.find('/', 1); start != not_found; start = constants.find('/', start + 1)) {
        if (constants[start - 1] != '\0') continue;
        const std::string_view candidate = cut(first_part(rest_from(constants, start), 4096), '\0').before;
        const bool is_plausible =
            candidate.size() > 2 && candidate[1] > ' ' && !ends_with(candidate, ".c") && !ends_with(candidate, ".h");
        if (is_plausible && system::kind(candidate) == finding::directory && detail::read_build(candidate, facts))
            break;
    }
    return facts;
}

} // namespace preflight::cpython
