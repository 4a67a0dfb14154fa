#pragma once

#include <preflight/cpython/model/codecs.hpp>
#include <preflight/cpython/model/read/bindings.hpp>

// What the main start-up does to values that are already decided.
namespace preflight::cpython::detail {

/// From 3.13 on, the path search hands these back as plain flags.
PREFLIGHT_COLD constexpr void flatten_flags(store& values) noexcept {
    constexpr field_id counted[] = {"inspect",      "interactive", "quiet",
                                    "parser_debug", "parse_argv",  "legacy_windows_stdio"};
    if (!since(13).holds(values.facts())) return;
    for (const field_id id : counted)
        if (values[id.position].number > 1) values[id.position].number = 1;
}

PREFLIGHT_COLD constexpr bool settle_values(resolving& r) noexcept {
    if (!r.on("_install_importlib")) return true;
    for (const std::uint8_t position : sorted.group(global_group)) {
        const field_id id(bindings.first[position].field);
        if (!r[id].is_unset || !r.values().has(id.position)) continue;
        const std::string_view key = r.values().field(id.position).name;
        if (r.minor() < 13 || is_one_of(key, "bytes_warning optimization_level verbose"))
            return r.refuse("left-unset", "{} is never decided, which stops the path search. Give it a value.", {key});
        r.put(id, 1, "CPython takes -1 for true");
    }
    flatten_flags(r.values());
    constexpr field_id encodings[] = {"filesystem_encoding", "stdio_encoding"};
    for (const field_id id : encodings) {
        const codec found = find_codec(r.string(id), r.values().facts());
        if (found.type != codec::kind::unknown) r[id].string = found.name;
    }
    return true;
}

} // namespace preflight::cpython::detail
