#pragma once

#include <preflight/cpython/model/resolution.hpp>
#include <preflight/read/sources.hpp>

#include <bit>

// The sources declared with the fields, indexed for the passes that read them.
namespace preflight::cpython::detail {

inline constexpr rows<binding> bindings = table_of<schema>.bindings;

/// The sources of one kind, as a table of their own.
template <channel Kind>
inline constexpr auto bindings_of = [] {
    fixed_list<binding, preflight::detail::count_channel(bindings, Kind)> found;
    binding* next = found.items;
    for (const binding& bound : bindings)
        if (bound.channel == Kind) *next++ = bound;
    return found;
}();

/// The fields that have a source of one kind, for code that should not bring in the sources' parsers.
template <channel Kind>
inline constexpr auto fields_with = [] {
    fixed_list<std::uint32_t, bindings_of<Kind>.view().count> found;
    for (std::size_t i = 0; i < found.view().count; ++i) found.items[i] = bindings_of<Kind>.items[i].field;
    return found;
}();

/// Leads from a `sieve_bit` to the variables and -X options that have it.
struct source_index {
    static constexpr std::size_t words = (bindings.count + 63) / 64;
    using selection = std::uint64_t[words]; ///< one bit for each of `bindings`

    struct sieve {
        std::uint64_t of_phase[phase_count]{};
        selection by_bit[64]{};

        [[nodiscard]] constexpr std::uint64_t select(std::uint64_t bits, std::size_t word) const noexcept {
            std::uint64_t chosen = 0;
            for (; bits != 0; bits &= bits - 1) chosen |= by_bit[std::countr_zero(bits)][word];
            return chosen;
        }
    };
    sieve variables;
    sieve options;
    selection of_phase[phase_count]{};

    consteval explicit source_index(rows<binding> all) {
        for (std::size_t i = 0; i < all.count; ++i) {
            const binding& bound = all.first[i];
            const bool is_option = bound.channel == channel::option;
            if (!is_option && bound.channel != channel::variable) continue;
            const std::uint64_t bit = sieve_bit(is_option ? option_key(bound) : bound.name);
            sieve& kind = is_option ? options : variables;
            kind.of_phase[bound.how.phase] |= bit;
            kind.by_bit[std::countr_zero(bit)][i / 64] |= std::uint64_t{1} << (i % 64);
            of_phase[bound.how.phase][i / 64] |= std::uint64_t{1} << (i % 64);
        }
    }
};

// A template, so that only a host which reads sources builds it.
template <bool ReadsSources>
inline constexpr source_index indexed_sources{ReadsSources ? bindings : rows<binding>{}};

constexpr bool read_option(resolving& r, const binding& bound) noexcept {
    const list<text>& all = r["xoptions"].items;
    const bool is_late = bound.how.phase == main_phase || bound.how.phase == import_phase;
    const std::size_t skipped = is_late ? 0 : r.options_from_code;
    const std::string_view key = rest_from(bound.name, 3);
    const std::size_t index = find_option({all.begin() + skipped, all.size() - skipped}, key);
    if (index == not_found) return true;
    const text& option = all[skipped + index];
    const source kind = skipped + index < r.options_from_code ? source::implied : source::command_line;
    const halves parts{key, rest_from(option, key.size() + 1), option.size() > key.size()};
    return read_source(r.values(), bound, parts, kind, r.outcome.problems);
}

PREFLIGHT_OUTLINE constexpr bool read_sources(resolving& r, const source_index& index, phase when,
                                              std::uint64_t variables, std::uint64_t options) noexcept {
    for (std::size_t word = 0; word < source_index::words; ++word) {
        std::uint64_t left = index.of_phase[when][word];
        if (left != 0) left &= index.variables.select(variables, word) | index.options.select(options, word);
        for (; left != 0; left &= left - 1) {
            const binding& bound = bindings.first[word * 64 + static_cast<std::size_t>(std::countr_zero(left))];
            const bool is_valid = bound.channel == channel::option
                                      ? read_option(r, bound)
                                      : read_variable(r.values(), bound, r.machine, r.outcome.problems);
            if (!is_valid) return false;
        }
    }
    return true;
}

/// Reads the variables and -X options of one phase, in the order of declaration. False at the first bad value.
template <exposure E>
constexpr bool read_phase([[maybe_unused]] resolving& r, [[maybe_unused]] phase when) noexcept {
    if constexpr (E.sources()) {
        const source_index& index = indexed_sources<E.sources()>;
        const std::uint64_t variables = r.on("use_environment") ? r.variable_sieve & index.variables.of_phase[when] : 0;
        const std::uint64_t options = r.option_sieve & index.options.of_phase[when];
        return (variables | options) == 0 || read_sources(r, index, when, variables, options);
    } else {
        return true;
    }
}

} // namespace preflight::cpython::detail
