#pragma once

#include <preflight/cpython/model/resolution.hpp>
#include <preflight/read/sources.hpp>

// The sources declared with the fields, sorted once for the passes that read them.
namespace preflight::cpython::detail {

inline constexpr rows<binding> bindings = table_of<schema>.bindings;

/// Variables and options are grouped by phase; the other kinds of source have a group each.
enum binding_group : std::uint8_t { flag_group = phase_count, fallback_group, global_group, group_count };

struct sorted_bindings {
    std::uint8_t positions[bindings.count]{};
    std::uint8_t starts[group_count + 1]{};
    /// The `sieve_bit` of the variable or option at each place in `positions`, and those of each group together.
    std::uint64_t bits[bindings.count]{};
    std::uint64_t group_bits[group_count]{};
    /// For each ASCII letter, its first two bindings, each plus one. The letter 0 stands for the one long flag.
    std::uint8_t by_letter[128][2]{};

    consteval sorted_bindings() {
        static_assert(bindings.count < 255);
        std::uint8_t groups[bindings.count]{};
        for (std::uint8_t i = 0; i < bindings.count; ++i) {
            const binding& bound = bindings.first[i];
            groups[i] = bound.how.phase;
            if (bound.channel == channel::fallback) groups[i] = fallback_group;
            if (bound.channel == legacy_global) groups[i] = global_group;
            if (bound.channel == channel::flag) {
                groups[i] = flag_group;
                auto& table = by_letter[bound.name.size() == 2 ? static_cast<std::size_t>(bound.name[1]) : 0];
                table[table[0] == 0 ? 0 : 1] = i + 1U;
            }
            ++starts[groups[i] + 1];
        }
        std::uint8_t next[group_count]{};
        for (std::size_t group = 0; group < group_count; ++group) {
            next[group] = starts[group];
            starts[group + 1] += starts[group];
        }
        for (std::uint8_t i = 0; i < bindings.count; ++i) {
            const binding& bound = bindings.first[i];
            const std::uint8_t place = next[groups[i]]++;
            positions[place] = i;
            bits[place] = sieve_bit(rest_from(bound.name, bound.channel == channel::option ? 3 : 0));
            group_bits[groups[i]] |= bits[place];
        }
    }

    [[nodiscard]] constexpr rows<std::uint8_t> group(std::size_t number) const noexcept {
        return {positions + starts[number], static_cast<std::size_t>(starts[number + 1] - starts[number])};
    }
};

inline constexpr sorted_bindings sorted;

/// Reads the variables and -X options of one phase. False at the first bad value.
PREFLIGHT_OUTLINE constexpr bool read_sources(resolving& r, phase when) noexcept {
    const bool uses_environment = r.on("use_environment");
    const list<text>& all = r["xoptions"].items;
    const std::size_t skipped = when == main_phase || when == import_phase ? 0 : r.options_from_code;
    const std::uint64_t variables = uses_environment ? r.variable_sieve : 0;
    const std::uint64_t candidates = variables | r.option_sieve;
    if ((candidates & sorted.group_bits[when]) == 0) return true;
    store& values = r.values();
    for (std::size_t place = sorted.starts[when]; place < sorted.starts[when + 1]; ++place) {
        const std::uint64_t bit = sorted.bits[place];
        if ((candidates & bit) == 0) continue;
        const binding& bound = bindings.first[sorted.positions[place]];
        if (bound.channel == channel::variable) {
            if ((variables & bit) != 0 && !read_variable(values, bound, r.machine, r.outcome.problems)) return false;
        } else if ((r.option_sieve & bit) != 0 && skipped < all.size()) {
            const rows<text> options{all.begin() + skipped, all.size() - skipped};
            const std::size_t index = find_option(options, rest_from(bound.name, 3));
            if (index == not_found) continue;
            const source kind = skipped + index < r.options_from_code ? source::implied : source::command_line;
            if (!read_source(values, bound, cut(options[index], '='), kind, bound.name, r.outcome.problems))
                return false;
        }
    }
    return true;
}

template <exposure E>
constexpr bool read_phase([[maybe_unused]] resolving& r, [[maybe_unused]] phase when) noexcept {
    if constexpr (E.sources())
        return read_sources(r, when);
    else
        return true;
}

} // namespace preflight::cpython::detail
