#pragma once

#include <preflight/load.hpp>
#include <preflight/read/toml_outline.hpp>
#include <preflight/render/saved.hpp>

#include <sstream>
#include <toml++/toml.h>

// Opt-in: TOML files, through toml++.
namespace preflight {

class toml_format {
public:
    static constexpr std::string_view title = "TOML";

    static document parse(std::string_view content, bool hides_values) {
        document parsed;
        if (!detail::check_toml_outline(content, parsed)) return parsed;
#if TOML_EXCEPTIONS
        try {
            flatten(toml::parse(content), {}, parsed);
        } catch (const toml::parse_error& error) {
            refuse(error, hides_values, parsed);
        }
#else
        if (const toml::parse_result outcome = toml::parse(content))
            flatten(outcome.table(), {}, parsed);
        else
            refuse(outcome.error(), hides_values, parsed);
#endif
        return parsed;
    }

    static text print(const document& saved) {
        toml::table root;
        for (const document::entry& each : saved.entries) {
            toml::table* table = &root;
            halves key = cut(each.key, '.');
            for (; key.found; key = cut(key.after, '.'))
                table = table->emplace<toml::table>(key.before).first->second.as_table();
            toml::array holder;
            add(holder, each.value);
            table->insert(key.before, std::move(holder[0]));
        }
        std::ostringstream out;
        out.imbue(std::locale::classic());
        out << toml::toml_formatter(root, toml::format_flags::none) << '\n';
        return out.str();
    }

private:
    using form = document_value::form;

    /// The parser quotes what it saw, which may be a part of a secret.
    static void refuse(const toml::parse_error& error, bool hides_values, document& parsed) {
        text why;
        bool is_quoted = false;
        const std::string_view whole = error.description();
        const bool shows_value = hides_values && !contains(whole, "key-value pair");
        for (pieces part(first_part(whole, shows_value ? find_first(whole, ", saw") : not_found), '\''); part.next();
             is_quoted = !is_quoted) {
            const bool is_expected = ends_with(why, "expected ") || ends_with(why, " or ") || contains(why, "redefine");
            if (is_quoted && hides_values && !is_expected) {
                why += "other text";
                break;
            }
            why += concat({is_quoted ? "'" : "", *part, is_quoted ? "'" : ""});
        }
        if (contains(why, "utf-8")) why += ". Save the file as UTF-8";
        if (contains(why, "escape sequence")) why += ". Put a Windows path in single quotes";
        if (contains(why, "value type") || contains(why, "parsing boolean")) why += ". Text needs quotes";
        parsed.refuse(error.source().begin.line, why);
    }

    static document_value convert(const toml::node& node) {
        const std::size_t line = node.source().begin.line;
        if (const auto* value = node.as_string()) return {form::string, value->get(), line};
        if (const auto* value = node.as_boolean()) return {form::boolean, value->get() ? "true" : "false", line};
        if (const auto* value = node.as_integer()) return {form::integer, std::to_string(value->get()), line};
        if (const auto* value = node.as_floating_point()) return document_value::of(value->get(), line);
        if (const auto* table = node.as_table()) return {table->empty() ? form::empty_table : form::other, {}, line};
        document_value converted{node.is_array() ? form::array : form::other, {}, line};
        if (const auto* items = node.as_array())
            for (const toml::node& item : *items) converted.items.push_back(convert(item));
        return converted;
    }

    static void flatten(const toml::table& table, std::string_view table_name, document& parsed) {
        for (const auto& [key, node] : table) {
            std::string whole = document::join(table_name, key.str());
            if (const auto* inner = node.as_table(); inner != nullptr && !inner->empty())
                flatten(*inner, whole, parsed);
            else
                parsed.entries.push_back({std::move(whole), convert(node)});
        }
    }

    /// TOML has no null, for which {} stands, and no integer past 63 bits, which is written as text.
    static void add(toml::array& out, const document_value& value) {
        if (value.kind == form::boolean) {
            out.push_back(value.spelling == "true");
        } else if (value.kind == form::integer && !(INT64_MAX < detail::integer_in(value))) {
            out.push_back(detail::integer_in(value).bits());
        } else if (value.kind == form::real) {
            out.push_back(detail::real_in(value));
        } else if (value.kind == form::null) {
            out.emplace_back<toml::table>().is_inline(true);
        } else if (value.kind == form::array) {
            toml::array& items = out.emplace_back<toml::array>();
            for (const document_value& item : value.items) add(items, item);
        } else {
            out.push_back(value.spelling);
        }
    }
};

/// A layer of `load`: `toml_file("app.toml")`, `toml_file(path).if_exists()` or `toml_file(named_by<"config">)`.
inline constexpr file_maker<toml_format> toml_file{};

/// A layer of TOML that is already in memory. Origins call it `label`, and its paths stay as they are.
[[nodiscard]] inline file_layer<toml_format> toml_text(std::string_view content, std::string_view label = "text") {
    return {label, content, true};
}

/// The values that are not defaults, as a file that loads back equal. Secrets are left out.
template <const auto& Schema>
[[nodiscard]] result<text> to_toml(const config<Schema>& values) {
    const result<document> saved = detail::saved_document(values.values());
    if (!saved) return saved.error();
    return toml_format::print(*saved);
}

} // namespace preflight
