#pragma once

#include <preflight/core/result.hpp>

#include <nlohmann/json.hpp>
#include <string>

// Paths are bytes and JSON is Unicode. A byte that is not UTF-8 is written as Python writes it, \udc80 to \udcff.
// nlohmann-json refuses such escapes, so inside a json value the last 128 code points stand for those bytes.
namespace preflight::cpython::detail {

using json = nlohmann::json;

constexpr bool stands_for_byte(code_point letter) noexcept { return letter.value >= 0x10FF80; }

inline std::string to_json_text(std::string_view bytes) {
    std::string result;
    while (!bytes.empty()) {
        const code_point next = first_code_point(bytes);
        const bool is_escaped = next.length == 0 || stands_for_byte(next);
        const auto byte = static_cast<unsigned char>(bytes[0]);
        if (is_escaped)
            result +=
                {'\xF4', '\x8F', static_cast<char>(0xBCU | (byte >> 6U)), static_cast<char>(0x80U | (byte & 0x3FU))};
        else
            result += bytes.substr(0, next.length);
        bytes.remove_prefix(is_escaped ? 1 : next.length);
    }
    return result;
}

inline text from_json_text(std::string_view letters) {
    text result;
    while (!letters.empty()) {
        const code_point next = first_code_point(letters);
        const std::size_t length = next.length == 0 ? 1 : next.length;
        if (stands_for_byte(next))
            result += static_cast<char>(next.value & 0xFFU);
        else
            result += letters.substr(0, length);
        letters.remove_prefix(length);
    }
    return result;
}

inline constexpr std::string_view python_escape = "\\udc";
inline constexpr std::string_view stand_in_escape = "\\udbff\\udf";

/// Rewrites the escapes that begin with `from` and end in 80 to ff, except as the second half of a surrogate pair.
inline std::string swap_escapes(std::string_view rest, std::string_view from, std::string_view to) {
    std::string document;
    for (std::size_t at = rest.find('\\'); at != not_found; at = rest.find('\\')) {
        document += first_part(rest, at);
        rest = rest_from(rest, at);
        const bool matches = same_ignoring_case(first_part(rest, from.size()), from) && rest.size() > from.size() &&
                             rest[from.size()] >= '8';
        const bool begins_pair =
            rest.size() > 3 && same_ignoring_case(first_part(rest, 3), "\\ud") && contains("89ab", to_lower(rest[3]));
        const std::size_t kept = begins_pair ? 8 : 2;
        document += matches ? to : first_part(rest, kept);
        rest = rest_from(rest, matches ? from.size() : kept);
    }
    return document += rest;
}

inline std::string dump(const json& document, int indent = 2) {
    return swap_escapes(document.dump(indent, ' ', true), stand_in_escape, python_escape) + '\n';
}

inline result<json> parse_json(std::string_view document) {
    struct reader : nlohmann::detail::json_sax_acceptor<json> {
        std::string complaint;
        bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const json::exception& error) {
            complaint = cut(error.what(), ']').after;
            return false;
        }
    };
    const std::string source = swap_escapes(document, python_escape, stand_in_escape);
    json parsed = json::parse(source, nullptr, false);
    if (!parsed.is_discarded()) return parsed;
    reader again;
    json::sax_parse(source, &again);
    return fail(printable(first_part(trim(again.complaint), 300)));
}

} // namespace preflight::cpython::detail
