#pragma once

#include <preflight/core/strings.hpp>

namespace preflight {

/// The answer to a look-up: a variable may be missing, or present and empty.
struct lookup {
    std::string_view value{};
    bool found = false;
};

template <class T>
concept environment_like = requires(const T& source, std::string_view key) {
    { source.variable(key) } -> std::same_as<lookup>;
};

/// Finds variables among "NAME=VALUE" entries that it does not own, in constant time. The first of a name wins.
class variable_index {
public:
    enum class letter_case : std::uint8_t { matters, ignored };

    constexpr variable_index() noexcept = default;
    constexpr explicit variable_index(letter_case in_names) noexcept : case_(in_names) {}

    [[nodiscard]] constexpr bool is_same_name(std::string_view left, std::string_view right) const noexcept {
        return same(left, right) || (case_ == letter_case::ignored && same_ignoring_case(left, right));
    }

    constexpr void reserve(std::size_t count) noexcept { entries_.reserve(count); }

    constexpr void add(std::string_view entry) noexcept {
        const halves parts = cut(entry, '=');
        if (!parts.found || parts.before.empty()) return;
        std::uint32_t& head = heads_[bucket(parts.before)];
        entries_.emplace_back() = {parts.before, parts.after, head};
        head = static_cast<std::uint32_t>(entries_.size());
    }

    [[nodiscard]] constexpr lookup variable(std::string_view key) const noexcept {
        lookup result;
        if (key.empty()) return result;
        for (std::uint32_t link = heads_[bucket(key)]; link != 0; link = entries_[link - 1].earlier)
            if (is_same_name(entries_[link - 1].key, key)) result = {entries_[link - 1].value, true};
        return result;
    }

    struct variable_entry {
        std::string_view key;
        std::string_view value;
        std::uint32_t earlier = 0;
    };
    [[nodiscard]] constexpr rows<variable_entry> entries() const noexcept { return entries_.view(); }

private:
    static constexpr std::size_t buckets = 128;

    static constexpr std::size_t bucket(std::string_view key) noexcept {
        // Without the bit that tells the case of a letter.
        const auto letter = [key](std::size_t index) { return static_cast<std::size_t>(key[index] & 0x5F); };
        return (key.size() * 31 + letter(key.size() / 2) * 7 + letter(key.size() - 1)) % buckets;
    }

    list<variable_entry> entries_;
    std::uint32_t heads_[buckets]{};
    letter_case case_ = letter_case::matters;
};

} // namespace preflight
