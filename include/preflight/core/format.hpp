#pragma once

#include <preflight/core/integer.hpp>

namespace preflight {

using format_arguments = std::initializer_list<std::string_view>;

/// Makes text safe to print: control characters and bytes that are not UTF-8 become \xNN.
PREFLIGHT_COLD constexpr text printable(std::string_view value) noexcept {
    text result;
    while (!value.empty()) {
        const code_point next = first_code_point(value);
        const bool plain = next.value >= 0x20 && (next.value < 0x7F || next.value >= 0xA0);
        if (plain) {
            result += first_part(value, next.length);
        } else {
            const auto byte = static_cast<unsigned char>(value[0]);
            const char escape[] = {'\\', 'x', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
            result += {escape, sizeof escape};
        }
        value = rest_from(value, plain ? next.length : 1);
    }
    return result;
}

/// A user's text as a message shows it: printable, in quotes, and cut short when it is very long.
PREFLIGHT_COLD constexpr text quoted(std::string_view value) noexcept {
    constexpr std::size_t longest = 400;
    text result = "\"";
    result += printable(first_part(value, longest));
    result += value.size() > longest ? "\"..." : "\"";
    return result;
}

/// Expands what `format` does not know in braces.
class placeholders {
public:
    virtual constexpr bool expand(std::string_view name, text& out) const noexcept = 0;

protected:
    constexpr ~placeholders() = default;
};

/// Fills a pattern in order: `{}` takes the next argument as it is, and `{q}` takes it quoted.
PREFLIGHT_COLD constexpr text format(std::string_view pattern, format_arguments arguments,
                                     const placeholders* others = nullptr) noexcept {
    text result;
    const std::string_view* next = arguments.begin();
    for (halves open = cut(pattern, '{');; open = cut(pattern, '{')) {
        result += open.before;
        if (!open.found) return result;
        const halves close = cut(open.after, '}');
        pattern = close.after;
        if (next != arguments.end() && close.before.empty()) {
            result += *next++;
        } else if (next != arguments.end() && same(close.before, "q")) {
            result += quoted(*next++);
        } else if (others == nullptr || !others->expand(close.before, result)) {
            result += '{';
            pattern = open.after;
        }
    }
}

PREFLIGHT_OUTLINE constexpr text concat(format_arguments parts) noexcept {
    text result;
    for (const std::string_view part : parts) result += part;
    return result;
}

/// Adds an item to a phrase such as "a, b, c".
PREFLIGHT_COLD constexpr void add_to_phrase(text& phrase, std::string_view item,
                                            std::string_view separator = ", ") noexcept {
    if (!phrase.empty()) phrase += separator;
    phrase += item;
}

/// "a, b, c" from "a b c".
PREFLIGHT_COLD constexpr text phrase_of_words(std::string_view words) noexcept {
    text phrase;
    for (pieces word(words, ' '); word.next();) add_to_phrase(phrase, *word);
    return phrase;
}

/// The first items of a list, each in quotes.
PREFLIGHT_COLD constexpr text quoted(const list<text>& items, std::size_t most = 12) noexcept {
    text phrase;
    for (std::size_t i = 0; i < items.size() && i < most; ++i) add_to_phrase(phrase, quoted(items[i].view()));
    if (items.size() > most) phrase += format(" and {} more", {to_text(items.size() - most)});
    return phrase;
}

} // namespace preflight
