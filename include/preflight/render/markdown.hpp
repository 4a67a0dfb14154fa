#pragma once

#include <preflight/config/config.hpp>
#include <preflight/render/summary.hpp>

namespace preflight {

/// Words the variants that have a field or a source, such as "3.13 and later".
using condition_label = text (*)(condition variants);

/// Text that stays text in a cell of a Markdown table.
constexpr text markdown_text(std::string_view words) noexcept {
    text spaced;
    for (const char letter : words) spaced += is_space(letter) ? ' ' : letter;
    const text safe = printable(spaced);
    text escaped;
    for (const char letter : safe) {
        if (contains("\\`*_[]<>|&~$", letter)) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

/// The same, set as code where that is possible.
constexpr text markdown_code(std::string_view words) noexcept {
    if (contains(words, '`') || contains(words, '|')) return markdown_text(words);
    return format("`{}`", {printable(words)});
}

namespace detail {

constexpr text condition_remark(condition where, condition_label label) noexcept {
    if (where.required == 0 && where.excluded == 0) return {};
    const text words = label(where);
    if (words.empty()) return {};
    return format(" ({})", {markdown_text(words)});
}

constexpr text some_variants(condition /*variants*/) noexcept { return "some variants only"; }

constexpr text markdown_row(const store& values, std::size_t index, rows<binding> bindings,
                            condition_label label) noexcept {
    const field_info& field = values.field(index);
    text type = concat({field.is_secret ? "secret " : "", field.type.can_be_unset ? "optional " : "",
                        field.type.shape == shape::list ? "list of " : "", type_word(field)});
    if (const text limits = limits_phrase(field); !limits.empty()) type += format(": {}", {markdown_text(limits)});
    text start;
    if (is_missing(values, index))
        start = "required";
    else if (!field.is_secret)
        start = markdown_code(show_value(field, values[index]));
    text sources;
    list<std::string_view> listed;
    for (const binding& bound : bindings) {
        if (bound.channel == channel::fallback || listed.contains(bound.name)) continue;
        listed.push_back(bound.name);
        std::size_t uses = 0;
        for (const binding& other : bindings) uses += same(other.name, bound.name) ? 1U : 0U;
        const condition where = bound.how.where;
        add_to_phrase(sources, markdown_code(bound.name));
        if (uses == 1 && (where.required != field.where.required || where.excluded != field.where.excluded))
            sources += condition_remark(where, label);
    }
    return format("| {}{} | {} | {} | {} | {} |\n", {markdown_code(field.name), condition_remark(field.where, label),
                                                     type, start, sources, markdown_text(field.doc)});
}

PREFLIGHT_COLD constexpr text markdown_table(const store& values, condition_label label) noexcept {
    text table = "| Field | Type | Default | Sources | Purpose |\n|---|---|---|---|---|\n";
    bindings_by_field bindings(values);
    for (std::size_t i = 0; i < values.size(); ++i) table += markdown_row(values, i, bindings.of(i), label);
    return table;
}

} // namespace detail

/// A reference table of every field, with the values in `values` as the defaults.
template <const auto& Schema>
[[nodiscard]] constexpr text to_markdown(const config<Schema>& values,
                                         condition_label label = detail::some_variants) noexcept {
    return detail::markdown_table(values.values(), label);
}

} // namespace preflight
