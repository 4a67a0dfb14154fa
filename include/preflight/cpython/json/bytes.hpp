#pragma once

#include <preflight/core/result.hpp>

#include <nlohmann/json.hpp>
#include <string>

// Paths are bytes and JSON is Unicode. A byte that is not UTF-8 is written as Python writes it, \udc80 to \udcff.
// nlohmann-json refuses such escapes, so inside a json value U+F780 to U+F7FF stand for those bytes.
namespace preflight::cpython::detail {

using json = nlohmann::json;

constexpr bool stands_for_byte(code_point letter) noexcept { return letter.value >= 0xF780 && letter.value <= 0xF7FF; }

inline std::string to_json_text(std::string_view bytes) {
    std::string result;
    while (!bytes.empty()) {
        const code_point next = first_code_point(bytes);
        const bool is_escaped = next.length == 0 || stands_for_byte(next);
        const auto byte = static_cast<unsigned char>(bytes[0]);
        if (is_escaped)
            result += {'\xEF', static_cast<char>(0x9CU | (byte >> 6U)), static_cast<char>(0x80U | (byte & 0x3FU))};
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

/// Rewrites the escapes \u<from>80 to \u<from>ff, except as the second half of a surrogate pair.
inline std::string swap_escapes(std::string document, std::string_view from, std::string_view to) {
    bool is_paired = false;
    for (std::size_t at = document.find('\\'); at != not_found; at = document.find('\\', at + 2)) {
        const std::string_view escape = first_part(rest_from(document, at), 6);
        const bool is_unicode = escape.size() == 6 && escape[1] == 'u';
        if (is_unicode && !is_paired && same_ignoring_case(escape.substr(2, 2), from) && escape[4] >= '8')
            document.replace(at + 2, 2, to);
        is_paired = is_unicode && to_lower(escape[2]) == 'd' && contains("89ab", to_lower(escape[3]));
    }
    return document;
}

inline std::string dump(const json& document) { return swap_escapes(document.dump(2, ' ', true), "f7", "dc") + '\n'; }

inline result<json> parse_json(std::string_view document) {
    struct reader : nlohmann::detail::json_sax_acceptor<json> {
        std::string complaint;
        bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const json::exception& error) {
            complaint = cut(error.what(), ']').after;
            return false;
        }
    };
    const std::string source = swap_escapes(std::string(document), "dc", "f7");
    json parsed = json::parse(source, nullptr, false);
    if (!parsed.is_discarded()) return parsed;
    reader again;
    json::sax_parse(source, &again);
    return fail(printable(first_part(trim(again.complaint), 300)));
}

} // namespace preflight::cpython::detail
