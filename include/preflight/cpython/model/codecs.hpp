#pragma once

#include <preflight/cpython/model/codec_names.hpp>
#include <preflight/cpython/model/target.hpp>

namespace preflight::cpython {

struct codec {
    enum class kind : char {
        unknown = 0,
        ascii_superset = 'a',
        multibyte = 'm', ///< an ASCII superset that needs an extension module
        other_text = 't',
        not_text = 'b',
        windows_only = 'w',
    };

    kind type = kind::unknown;
    std::string_view name{};   ///< as the running interpreter reports it
    std::string_view module{}; ///< in the encodings package
};

namespace detail {

/// Lower case, with each run of punctuation as one underscore, and none at the ends.
constexpr text normalize_encoding(std::string_view written) noexcept {
    text result;
    bool gap = false;
    for (const char letter : first_part(written, 100)) {
        const bool kept = is_letter(letter) || is_digit(letter) || letter == '.';
        if (kept && gap && !result.empty()) result += '_';
        if (kept) result += to_lower(letter);
        gap = !kept;
    }
    return result;
}

PREFLIGHT_COLD constexpr codec search_codecs(std::string_view key, bool aliases_only, variant facts) noexcept {
    const text wanted = concat({" ", key});
    const std::string_view all(codec_names, sizeof codec_names - 1);
    for (std::size_t start = 0;;) {
        const std::size_t hit = find_first(rest_from(all, start), wanted);
        if (hit == not_found) return {};
        const std::size_t begin = start + hit;
        start = begin + wanted.size();
        integer minor;
        parse_integer(first_part(rest_from(all, start + 1), 2), minor);
        const bool is_older = minor_of(facts) < minor.bits();
        if (all[start] != ' ' && !(all[start] == '>' && !is_older) && !(all[start] == '<' && is_older)) continue;
        const std::size_t line = find_last(first_part(all, begin), '\n') + 1;
        const halves reported = cut(rest_from(all, line + 2), ' ');
        const std::string_view module = cut(reported.after, ' ').before;
        const std::size_t module_begin = line + 2 + reported.before.size();
        if (begin < module_begin || (aliases_only && begin == module_begin)) continue;
        return {static_cast<codec::kind>(all[line]), reported.before, module};
    }
}

} // namespace detail

/// The codec that the standard library finds under a name.
PREFLIGHT_COLD constexpr codec find_codec(std::string_view written, variant facts) noexcept {
    if (same_ignoring_case(written, "utf-8")) return {codec::kind::ascii_superset, "utf-8", "utf_8"};
    const text key = detail::normalize_encoding(written);
    if (key.empty()) return {};
    codec found = detail::search_codecs(key, false, facts);
    if (found.type == codec::kind::unknown && contains(key, '.')) {
        text undotted;
        for (const char letter : key) undotted += letter == '.' ? '_' : letter;
        found = detail::search_codecs(undotted, true, facts);
    }
    if (found.type == codec::kind::windows_only && !with(on_windows).holds(facts)) return {};
    return found;
}

} // namespace preflight::cpython
