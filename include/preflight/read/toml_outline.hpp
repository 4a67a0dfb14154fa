#pragma once

#include <preflight/read/document.hpp>

// toml++ recurses once for each part of a dotted key, searches its tables linearly, and asserts that a table header
// starts with a key. These limits are therefore checked before it runs.
namespace preflight::detail {

/// The position of the last character of the string or comment that starts at `first`.
inline std::size_t end_of_toml_text(std::string_view content, std::size_t first) {
    const char mark = content[first];
    const std::string_view triple = mark == '"' ? R"(""")" : "'''";
    const bool is_long = mark != '#' && starts_with(rest_from(content, first), triple);
    for (std::size_t i = first + (is_long ? 3 : 1); i < content.size(); ++i) {
        if (!is_long && content[i] == '\n') return i - 1;
        if (mark == '"' && content[i] == '\\') {
            ++i;
        } else if (mark != '#' && content[i] == mark && (!is_long || starts_with(rest_from(content, i), triple))) {
            while (is_long && i + 1 < content.size() && content[i + 1] == mark) ++i;
            return i;
        }
    }
    return content.size();
}

/// `header` is what follows the first bracket.
inline bool starts_toml_key(std::string_view header) {
    if (starts_with(header, "[")) header.remove_prefix(1);
    while (starts_with(header, " ") || starts_with(header, "\t")) header.remove_prefix(1);
    return !header.empty() && (is_letter(header[0]) || is_digit(header[0]) || contains("_-\"'", header[0]));
}

inline bool check_toml_outline(std::string_view content, document& parsed) {
    std::size_t depth = 0;
    std::size_t dots = 0;
    std::size_t tables = 0;
    bool in_value = false;
    for (std::size_t i = 0; i < content.size(); ++i) {
        const char letter = content[i];
        const auto line = [&] { return static_cast<std::size_t>(std::count(content.data(), &content[i], '\n')) + 1; };
        if (letter == '"' || letter == '\'' || letter == '#') {
            i = end_of_toml_text(content, i);
            continue;
        }
        const bool opens_header = letter == '[' && !in_value && depth == 0;
        if (opens_header && !starts_toml_key(rest_from(content, i + 1)))
            return parsed.refuse(line(), "a table header needs a name of letters, digits, _ and -, or one in quotes");
        if (letter == '.') ++dots;
        if (letter == '[' || letter == '{') ++depth;
        if (depth + dots > file_limits::depth) return parsed.refuse_depth(line());
        if (!contains("=,]}\n", letter) && !opens_header) continue;
        tables += (opens_header ? 1 : 0) + (letter == '=' || !in_value ? dots : 0);
        if (tables > file_limits::tables)
            return parsed.refuse(line(), format("it has more than {} tables", {to_text(file_limits::tables)}));
        dots = 0;
        if ((letter == ']' || letter == '}') && depth != 0) --depth;
        in_value = letter == '=' || (in_value && (letter != '\n' || depth != 0));
    }
    return true;
}

} // namespace preflight::detail
