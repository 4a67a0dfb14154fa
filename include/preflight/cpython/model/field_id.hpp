#pragma once

#include <preflight/cpython/model/fields.hpp>

namespace preflight::cpython {

/// At run time, `fields.size` would make Clang put all the declarations, and so every parser, into the program.
inline constexpr std::size_t field_count = fields.size;

namespace detail {

/// The fields' names in chains. Every host looks up some 700 of them as it compiles, and this takes a fifth of the
/// steps of `fields.find`.
struct field_chains {
    static constexpr std::size_t count = 128;
    const char* names[field_count]{};
    std::size_t sizes[field_count]{};
    std::size_t next[field_count]{}; ///< a position plus one; 0 ends the chain
    std::size_t first[count]{};

    static constexpr std::size_t chain_of(const char* key, std::size_t size) noexcept {
        return (size * 7 + static_cast<unsigned char>(key[size / 2])) % count;
    }
};

inline constexpr field_chains chained_fields = [] {
    field_chains chains;
    for (std::size_t i = 0; i < field_count; ++i) {
        chains.names[i] = fields.fields.items[i].name.data();
        chains.sizes[i] = fields.fields.items[i].name.size();
        std::size_t& first = chains.first[field_chains::chain_of(chains.names[i], chains.sizes[i])];
        chains.next[i] = first;
        first = i + 1;
    }
    return chains;
}();

void no_field_has_this_name();

constexpr std::size_t field_named(const char* key, std::size_t size) noexcept {
    const field_chains& chains = chained_fields;
    for (std::size_t link = chains.first[field_chains::chain_of(key, size)]; link != 0; link = chains.next[link - 1])
        if (chains.sizes[link - 1] == size && __builtin_memcmp(chains.names[link - 1], key, size) == 0) return link - 1;
    no_field_has_this_name();
    return not_found;
}

} // namespace detail

/// A field's position, found while compiling. Library code names fields this way, at no cost in templates.
struct field_id {
    std::size_t position;

    consteval field_id(const char* key) : position(detail::field_named(key, __builtin_strlen(key))) {}
    constexpr explicit field_id(std::size_t index) noexcept : position(index) {}
};

} // namespace preflight::cpython
