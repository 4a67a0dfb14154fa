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
        for (std::uint8_t i = 0; i < bindings.count; ++i) positions[next[groups[i]]++] = i;
    }

    [[nodiscard]] constexpr rows<std::uint8_t> group(std::size_t number) const noexcept {
        return {positions + starts[number], static_cast<std::size_t>(starts[number + 1] - starts[number])};
    }
};

inline constexpr sorted_bindings sorted;

/// Reads the variables and -X options of one phase. False at the first bad value.
PREFLIGHT_OUTLINE constexpr bool read_phase(resolving& r, phase when) noexcept {
    const bool uses_environment = r.on("use_environment");
    const list<text>& all = r["xoptions"].items;
    const std::size_t skipped = when == main_phase || when == import_phase ? 0 : r.options_from_code;
    const bool has_options = skipped < all.size();
    if (!uses_environment && !has_options) return true;
    store& values = r.values();
    for (const std::uint8_t position : sorted.group(when)) {
        const binding& bound = bindings.first[position];
        if (bound.channel == channel::variable) {
            if (uses_environment && !read_variable(values, bound, r.machine, r.outcome.problems)) return false;
        } else if (has_options) {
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

} // namespace preflight::cpython::detail
