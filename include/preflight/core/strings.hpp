#pragma once

#include <preflight/core/list.hpp>

#include <bit>

// Searching and cutting. Unlike the members of std::string_view these never throw, are compiled once, and take few
// steps in constant evaluation.
namespace preflight {

inline constexpr std::size_t not_found = static_cast<std::size_t>(-1);

PREFLIGHT_OUTLINE constexpr bool same(std::string_view left, std::string_view right) noexcept {
    const std::size_t size = left.size();
    if (size != right.size()) return false;
#if !defined(__clang__)
    // Only Clang's memcmp takes every buffer in constant evaluation, and char_traits makes two calls for each byte.
    if (std::is_constant_evaluated()) {
        const char* first = left.data();
        const char* second = right.data();
        for (std::size_t i = 0; i < size; ++i)
            if (first[i] != second[i]) return false;
        return true;
    }
#endif
    return size == 0 || __builtin_memcmp(left.data(), right.data(), size) == 0;
}

/// The same as the constructor, in one step of constant evaluation where that takes several for each byte.
constexpr std::string_view view_of(const char* literal) noexcept { return {literal, __builtin_strlen(literal)}; }

constexpr std::string_view first_part(std::string_view value, std::size_t count) noexcept {
    return {value.data(), count < value.size() ? count : value.size()};
}

constexpr std::string_view rest_from(std::string_view value, std::size_t index) noexcept {
    return index < value.size() ? std::string_view(value.data() + index, value.size() - index) : std::string_view();
}

PREFLIGHT_OUTLINE constexpr bool starts_with(std::string_view value, std::string_view prefix) noexcept {
    return same(first_part(value, prefix.size()), prefix);
}

PREFLIGHT_OUTLINE constexpr bool ends_with(std::string_view value, std::string_view suffix) noexcept {
    return value.size() >= suffix.size() && same(rest_from(value, value.size() - suffix.size()), suffix);
}

PREFLIGHT_OUTLINE constexpr std::size_t find_first(std::string_view value, char wanted) noexcept {
    const char* bytes = value.data();
    for (std::size_t i = 0, size = value.size(); i < size; ++i)
        if (bytes[i] == wanted) return i;
    return not_found;
}

PREFLIGHT_COLD constexpr std::size_t find_last(std::string_view value, char wanted) noexcept {
    const char* bytes = value.data();
    for (std::size_t i = value.size(); i-- > 0;)
        if (bytes[i] == wanted) return i;
    return not_found;
}

PREFLIGHT_OUTLINE constexpr std::size_t find_first(std::string_view value, std::string_view wanted) noexcept {
    const char* bytes = value.data();
    const char first = wanted.empty() ? '\0' : wanted[0];
    for (std::size_t i = 0, size = value.size(); i < size; ++i)
        if (bytes[i] == first && starts_with(rest_from(value, i), wanted)) return i;
    return not_found;
}

constexpr bool contains(std::string_view value, char wanted) noexcept { return find_first(value, wanted) != not_found; }

constexpr bool contains(std::string_view value, std::string_view wanted) noexcept {
    return find_first(value, wanted) != not_found;
}

/// The two sides of the first separator. Without one, everything is in `before`.
struct halves {
    std::string_view before;
    std::string_view after;
    bool found = false;
};

PREFLIGHT_OUTLINE constexpr halves cut(std::string_view value, char separator) noexcept {
    const char* bytes = value.data();
    for (std::size_t i = 0, size = value.size(); i < size; ++i)
        if (bytes[i] == separator) return {{bytes, i}, {bytes + i + 1, size - i - 1}, true};
    return {value, {}, false};
}

/// The pieces between separators, empty ones included: `for (pieces line(file, '\n'); line.next();) use(*line);`
class pieces {
public:
    constexpr pieces(std::string_view value, char separator) noexcept
        : state_{{}, value, true}, separator_(separator) {}

    PREFLIGHT_OUTLINE constexpr bool next() noexcept {
        if (!state_.found) return false;
        state_ = cut(state_.after, separator_);
        return true;
    }
    PREFLIGHT_INLINE constexpr std::string_view operator*() const noexcept { return state_.before; }

private:
    halves state_;
    char separator_;
};

/// The position of `word` among words separated by single spaces.
PREFLIGHT_OUTLINE constexpr std::size_t find_word(std::string_view words, std::string_view word) noexcept {
    if (word.empty()) return not_found;
    std::size_t index = 0;
    for (pieces each(words, ' '); each.next(); ++index)
        if (same(*each, word)) return index;
    return not_found;
}

constexpr bool is_one_of(std::string_view word, std::string_view words) noexcept {
    return find_word(words, word) != not_found;
}

constexpr bool is_space(char letter) noexcept { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
constexpr bool is_digit(char letter) noexcept { return letter >= '0' && letter <= '9'; }
constexpr bool is_ascii(char letter) noexcept { return static_cast<unsigned char>(letter) < 0x80; }
constexpr char to_lower(char letter) noexcept {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
constexpr char to_upper(char letter) noexcept {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}
constexpr bool is_letter(char letter) noexcept { return to_lower(letter) >= 'a' && to_lower(letter) <= 'z'; }

PREFLIGHT_COLD constexpr bool is_ascii(std::string_view value) noexcept {
    for (const char letter : value)
        if (!is_ascii(letter)) return false;
    return true;
}

PREFLIGHT_OUTLINE constexpr std::string_view trim(std::string_view value) noexcept {
    while (!value.empty() && is_space(value.front())) value.remove_prefix(1);
    while (!value.empty() && is_space(value.back())) value.remove_suffix(1);
    return value;
}

PREFLIGHT_COLD constexpr bool same_ignoring_case(std::string_view left, std::string_view right) noexcept {
    if (left.size() != right.size()) return false;
    for (std::size_t i = 0; i < left.size(); ++i)
        if (to_lower(left[i]) != to_lower(right[i])) return false;
    return true;
}

/// As a little-endian number.
PREFLIGHT_INLINE constexpr std::uint32_t four_bytes(const char* at) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    if (std::endian::native == std::endian::little && !std::is_constant_evaluated()) {
        std::uint32_t word = 0;
        __builtin_memcpy(&word, at, sizeof word);
        return word;
    }
#endif
    using byte = unsigned char;
    return std::uint32_t{byte(at[0])} | std::uint32_t{byte(at[1])} << 8U | std::uint32_t{byte(at[2])} << 16U |
           std::uint32_t{byte(at[3])} << 24U;
}

constexpr std::uint32_t hash(std::string_view value) noexcept {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    const char* bytes = value.data();
    const std::size_t size = value.size();
    std::uint64_t sum = size;
    if (size < 4) {
        for (std::size_t i = 0; i < size; ++i) sum = sum << 8U | static_cast<unsigned char>(bytes[i]);
    } else {
        for (std::size_t i = 0; i + 4 < size; i += 4) sum = (sum ^ four_bytes(bytes + i)) * odd;
        sum ^= four_bytes(bytes + size - 4);
    }
    return static_cast<std::uint32_t>(sum * odd >> 32U);
}

/// One character of UTF-8. `length` is 0 where the bytes are not well formed.
struct code_point {
    std::uint32_t value = 0;
    std::size_t length = 0;
};

PREFLIGHT_COLD constexpr code_point first_code_point(std::string_view bytes) noexcept {
    if (bytes.empty()) return {};
    const std::uint32_t lead = static_cast<unsigned char>(bytes[0]);
    if (lead < 0x80) return {lead, 1};
    const std::size_t length = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) return {};
    std::uint32_t value = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        const std::uint32_t next = static_cast<unsigned char>(bytes[i]);
        if ((next & 0xC0U) != 0x80) return {};
        value = (value << 6U) | (next & 0x3FU);
    }
    const bool overlong = (length == 3 && value < 0x800) || (length == 4 && value < 0x10000);
    if (overlong || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return {};
    return {value, length};
}

} // namespace preflight
