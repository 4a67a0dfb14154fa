#pragma once

#include <preflight/read/arguments.hpp>
#include <preflight/render/summary.hpp>
#include <preflight/render/terminal.hpp>

namespace preflight {

namespace detail {

struct help_entry {
    enum section : std::uint8_t { operands, options, variables, none };
    section place = none;
    text heading{};
    text body{};
};

constexpr text upper_case(std::string_view word) noexcept {
    text result;
    for (const char letter : word) result += to_upper(letter);
    return result;
}

/// "TCP port (1 to 65535; default: 80; variable: PORT)"
constexpr text help_body(const store& values, std::size_t index, std::string_view variables) noexcept {
    const field_info& field = values.field(index);
    const cell& value = values[index];
    const bool is_blank = value.number == 0 && value.string.empty() && value.items.empty() && !field.has_default;
    text remarks;
    if (!field.is_level || field.highest != field.type.highest().bits()) remarks = limits_phrase(field);
    if (is_missing(values, index))
        add_to_phrase(remarks, "required", "; ");
    else if (!field.is_secret && !value.is_unset &&
             (!is_blank || (field.type.is_number() && (field.type.has_codec || value.from.is_chosen()))))
        add_to_phrase(remarks, format("default: {}", {show_value(field, value)}), "; ");
    if (!variables.empty()) add_to_phrase(remarks, format("variable: {}", {variables}), "; ");
    if (remarks.empty()) return field.doc;
    return format("{} ({})", {field.doc, remarks});
}

constexpr help_entry help_for(const store& values, std::size_t index, rows<binding> bindings) noexcept {
    const field_info& field = values.field(index);
    const char* repeats = field.type.shape == shape::list ? "..." : "";
    help_entry entry;
    text variables;
    text value;
    for (const binding& bound : bindings) {
        if (!bound.how.where.holds(values.facts())) continue;
        if (bound.channel == channel::variable) add_to_phrase(variables, bound.name);
        if (bound.channel == channel::positional) {
            entry.place = help_entry::operands;
            add_to_phrase(entry.heading, concat({bound.name, repeats}));
        } else if (bound.channel == channel::flag) {
            if (entry.place == help_entry::none) entry.place = help_entry::options;
            const bool is_long = is_long_flag(bound);
            const bool shows_no =
                is_negatable(values, bound) && field.type.shape == shape::boolean && field.is_in_files;
            add_to_phrase(entry.heading, concat({is_long && entry.heading.empty() ? "    " : "",
                                                 shows_no ? "--[no-]" : "", rest_from(bound.name, shows_no ? 2 : 0)}));
            if (takes_value(values.field(bound.field), bound))
                value = concat({is_long ? "=" : " ", upper_case(type_word(field)), repeats});
        }
    }
    entry.heading += value;
    if (entry.place == help_entry::none && !variables.empty()) {
        entry.place = help_entry::variables;
        entry.heading = exchanged(variables, text());
    }
    entry.body = help_body(values, index, variables);
    return entry;
}

constexpr void add_built_in_help(list<help_entry>& entries, const store& values, const about& program) noexcept {
    const auto is_free = [&values](std::string_view flag) {
        for (const binding& bound : values.table().bindings)
            if (bound.channel == channel::flag && same(bound.name, flag)) return false;
        return true;
    };
    if (is_free("--help"))
        entries.push_back({help_entry::options, is_free("-h") ? "-h, --help" : "    --help", "Show this help"});
    if (!program.version.empty() && is_free("--version"))
        entries.push_back({help_entry::options, "    --version", "Show the version"});
}

} // namespace detail

/// The answer to --help: every flag, operand and variable, with the values in `values` as the defaults.
PREFLIGHT_COLD constexpr text help(const store& values, const about& program,
                                   std::size_t width = terminal_width()) noexcept {
    using detail::help_entry;
    list<help_entry> entries;
    text usage = format("{} [OPTION]...", {program.name});
    detail::bindings_by_field all(values);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const rows<binding> bindings = all.of(index);
        entries.push_back(detail::help_for(values, index, bindings));
        const char* repeats = values.field(index).type.shape == shape::list ? "..." : "";
        for (const binding& bound : bindings)
            if (bound.channel == channel::positional)
                usage += format(is_missing(values, index) ? " {}{}" : " [{}]{}", {bound.name, repeats});
    }
    detail::add_built_in_help(entries, values, program);

    std::size_t indent = 6;
    for (const help_entry& entry : entries)
        if (const std::size_t needed = entry.heading.size() + 4; needed <= width * 2 / 5 && needed > indent)
            indent = needed;
    text page = "Usage: ";
    detail::add_wrapped(page, usage, page.size(), width);
    if (!program.summary.empty()) detail::add_wrapped(page, program.summary, 0, width);
    for (const help_entry::section place : {help_entry::operands, help_entry::options, help_entry::variables}) {
        constexpr const char* titles[] = {"\nArguments:\n", "\nOptions:\n", "\nEnvironment:\n"};
        const char* title = titles[place];
        for (const help_entry& entry : entries) {
            if (entry.place != place) continue;
            const bool is_long = entry.heading.size() + 4 > indent && !entry.body.empty();
            page += concat({exchanged(title, ""), "  ", entry.heading, is_long ? "\n" : ""});
            detail::add_wrapped(page, entry.body, indent, width);
        }
    }
    return page;
}

/// The same, of a config, under the name in the schema's `about`.
template <const auto& Schema>
[[nodiscard]] constexpr text help(const config<Schema>& values, std::size_t width = terminal_width()) noexcept {
    constexpr about program = Schema.program;
    return help(values.values(), program, width);
}

} // namespace preflight
