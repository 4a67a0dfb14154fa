#pragma once

#include <preflight/load.hpp>
#include <preflight/read/json_events.hpp>
#include <preflight/render/json_schema.hpp>

// Opt-in: JSON files and JSON Schema, through nlohmann-json.
namespace preflight {

struct json_format {
    static constexpr std::string_view title = "JSON";

    static document parse(std::string_view content, bool /*hides_values*/) {
        return detail::json_events::parse(content);
    }

    static text print(const document& saved) {
        nlohmann::ordered_json root = nlohmann::ordered_json::object();
        for (const document::entry& each : saved.entries) {
            nlohmann::ordered_json* place = &root;
            for (pieces key(each.key, '.'); key.next();) place = &(*place)[std::string(*key)];
            *place = detail::json_of(each.value);
        }
        return detail::json_lines(root);
    }
};

/// A layer of `load`: `json_file("app.json")`, `json_file(path).if_exists()` or `json_file(named_by<"config">)`.
inline constexpr file_maker<json_format> json_file{};

/// A layer of JSON that is already in memory. Origins call it `label`, and its paths stay as they are.
[[nodiscard]] inline file_layer<json_format> json_text(std::string_view content, std::string_view label = "text") {
    return {label, content, true};
}

/// The values that are not defaults, as a file that loads back equal. Secrets are left out.
template <const auto& Schema>
[[nodiscard]] result<text> to_json(const config<Schema>& values) {
    const result<document> saved = detail::saved_document(values.values());
    if (!saved) return saved.error();
    return json_format::print(*saved);
}

/// A JSON Schema (draft 2020-12) of the settings files, with the values in `values` as the defaults.
template <const auto& Schema>
[[nodiscard]] text to_json_schema(const config<Schema>& values) {
    constexpr about program = Schema.program;
    return detail::json_lines(detail::json_schema(values.values(), program));
}

} // namespace preflight
