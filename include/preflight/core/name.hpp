#pragma once

#include <preflight/core/strings.hpp>

namespace preflight {

/// A string literal as a template argument.
template <std::size_t Size>
struct name {
    char letters[Size]{};

    constexpr name(const char (&literal)[Size]) noexcept {
        for (std::size_t i = 0; i < Size; ++i) letters[i] = literal[i];
    }
    constexpr explicit name(std::string_view value) noexcept {
        for (std::size_t i = 0; i < value.size() && i + 1 < Size; ++i) letters[i] = value[i];
    }

    [[nodiscard]] constexpr std::string_view view() const noexcept { return {letters, Size - 1}; }
};

/// A hash table from names to their positions, as a view of `name_slots`.
struct name_index {
    struct slot {
        std::string_view key;
        std::size_t position = not_found;
    };
    rows<slot> buckets;

    /// Names are short, and a call of memcmp would take longer than comparing them.
    static constexpr bool same_name(std::string_view left, std::string_view right) noexcept {
        const std::size_t size = left.size();
        if (size != right.size()) return false;
        if (size < 4 || std::is_constant_evaluated()) return same(left, right);
        for (std::size_t i = 0; i + 4 < size; i += 4)
            if (four_bytes(left.data() + i) != four_bytes(right.data() + i)) return false;
        return four_bytes(left.data() + size - 4) == four_bytes(right.data() + size - 4);
    }

    /// The slot that holds `key`, or the free one where it belongs.
    [[nodiscard]] PREFLIGHT_INLINE constexpr std::size_t probe(std::string_view key) const noexcept {
        const std::size_t mask = buckets.count - 1;
        std::size_t index = hash(key) & mask;
        for (; buckets.first[index].position != not_found; index = (index + 1) & mask)
            if (same_name(buckets.first[index].key, key)) break;
        return index;
    }
    [[nodiscard]] PREFLIGHT_OUTLINE constexpr std::size_t find(std::string_view key) const noexcept {
        return buckets.first[probe(key)].position;
    }
};

constexpr std::size_t slots_for(std::size_t names) noexcept {
    std::size_t count = 1;
    while (count <= names + names / 3) count *= 2;
    return count;
}

template <std::size_t Names>
struct name_slots {
    name_index::slot buckets[slots_for(Names)]{};
    std::string_view duplicate{}; ///< a name that was added twice

    [[nodiscard]] constexpr name_index index() const noexcept {
        return {{buckets, sizeof buckets / sizeof buckets[0]}};
    }

    constexpr void add(std::string_view key, std::size_t position) noexcept {
        name_index::slot& slot = buckets[index().probe(key)];
        if (slot.position != not_found)
            duplicate = key;
        else
            slot = {key, position};
    }
};

} // namespace preflight
