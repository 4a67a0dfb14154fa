#pragma once

#include <preflight/config/config.hpp>
#include <preflight/render/terminal.hpp>

namespace preflight {

namespace detail {

/// As `show_value`, with nothing cut short.
constexpr text whole_value(const field_info& field, const cell& value) noexcept {
    const bool is_text = (field.type.shape == shape::list ? field.type.item : field.type.shape) == shape::text;
    if (field.is_secret || value.is_unset || !is_text) return show_value(field, value);
    if (field.type.shape == shape::text) return format("\"{}\"", {printable(value.string)});
    text phrase;
    for (const text& item : value.items) add_to_phrase(phrase, format("\"{}\"", {printable(item)}));
    return format("[{}]", {phrase});
}

PREFLIGHT_COLD constexpr text explain(const store& values) noexcept {
    constexpr std::size_t origin_column = 40;
    text lines;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!values.has(i)) continue;
        lines += format("{} = {}  ", {values.field(i).name, whole_value(values.field(i), values[i])});
        pad_to(lines, origin_column);
        lines += format("# {}\n", {values[i].from.describe()});
    }
    return lines;
}

} // namespace detail

/// The effective configuration: a line for each field, with its value and its origin.
template <const auto& Schema>
[[nodiscard]] constexpr text explain(const config<Schema>& values) noexcept {
    return detail::explain(values.values());
}

} // namespace preflight
