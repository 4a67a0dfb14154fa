#pragma once

#include <preflight/cpython/model/codecs.hpp>
#include <preflight/cpython/model/read/bindings.hpp>

// What the main start-up does to values that are already decided.
namespace preflight::cpython::detail {

/// From 3.13 on, the path search hands these back as plain flags.
PREFLIGHT_COLD constexpr void flatten_flags(store& values) noexcept {
    if (!since(13).holds(values.facts())) return;
    for (std::size_t i = 0; i < field_count; ++i) {
        if (values[i].number <= 1) continue;
        const field_info& field = values.field(i);
        if (field.type.shape == shape::boolean || is_one_of(field.name, "inspect interactive quiet parser_debug"))
            values[i].number = 1;
    }
}

/// From 3.14 on, the path search hands xoptions back as a dict has them: each key where it came first, with its last
/// value.
PREFLIGHT_COLD constexpr void merge_repeated_options(list<text>& options) noexcept {
    list<name_index::slot> table;
    table.resize(slots_for(options.size()));
    list<text> merged;
    for (const text& option : options) {
        const std::string_view key = cut(option, '=').before;
        name_index::slot& slot = table[name_index{table.view()}.probe(key)];
        if (slot.position == not_found) {
            slot = {key, merged.size()};
            merged.emplace_back();
        }
        merged[slot.position] = option;
    }
    options = std::move(merged);
}

template <exposure E>
PREFLIGHT_COLD constexpr bool settle_options(resolving& r) noexcept {
    list<text>& options = r["xoptions"].items;
    if (r.minor() < 14 || options.size() < 2) return true;
    r.trace().unmerged_options = options;
    merge_repeated_options(options);
    if (r.options_from_code > options.size()) r.options_from_code = options.size();
    return read_phase<E>(r, import_phase); // CPython reads these again after the search
}

PREFLIGHT_COLD constexpr void settle_encodings(resolving& r) noexcept {
    constexpr field_id encodings[] = {"filesystem_encoding", "stdio_encoding"};
    for (const field_id id : encodings) {
        const codec found = find_codec(r.string(id), r.values().facts());
        if (found.type != codec::kind::unknown) r[id].string = found.name;
    }
}

template <exposure E>
PREFLIGHT_COLD constexpr bool settle_values(resolving& r) noexcept {
    if (!r.on("_install_importlib")) return true;
    for (const std::size_t position : fields_with<legacy_global>) {
        const field_id id(position);
        if (!r[id].is_unset || !r.values().has(id.position)) continue;
        const std::string_view key = r.values().field(id.position).name;
        if (r.minor() < 13 || is_one_of(key, "bytes_warning optimization_level verbose"))
            return r.refuse("left-unset", "{} is never decided, which stops the path search. Give it a value.", {key});
        r.put(id, 1, "CPython takes -1 for true");
    }
    flatten_flags(r.values());
    if constexpr (E.options)
        if (!settle_options<E>(r)) return false;
    if constexpr (E.encodings) settle_encodings(r);
    return true;
}

} // namespace preflight::cpython::detail
