#pragma once

#include <preflight/schema/table.hpp>

// Flags and variables whose names follow from those of their fields.
namespace preflight {

/// As an argument of `schema`: the field db.max_size gets the flag --db-max-size, unless it has a long flag.
inline constexpr naming derive_flags{.flags = true};

/// As an argument of `schema`: the field db.max_size gets the variable <prefix>DB_MAX_SIZE, unless it has a variable.
[[nodiscard]] constexpr naming derive_variables(std::string_view prefix = "") noexcept {
    return {.variables = true, .prefix = prefix};
}

namespace detail {

/// Makes up names. A constant cannot own text, so a rewrite runs three times: to count the letters, to write them, and
/// to refer to them.
struct speller {
    enum class task : std::uint8_t { count, write, refer };
    task doing = task::count;
    char* out = nullptr;
    const char* written = nullptr;
    std::size_t used = 0;

    /// `lead` and `tail` as they are, around `key` in the style that `joiner` stands for: '-', '_' or '.'.
    constexpr std::string_view operator()(std::string_view lead, std::string_view key, char joiner,
                                          std::string_view tail = {}) noexcept {
        const std::size_t size = lead.size() + key.size() + (tail.empty() || key.empty() ? 0 : 1) + tail.size();
        const std::size_t first = exchanged(used, used + size + 1);
        if (doing == task::refer) return {written + first, size};
        if (doing == task::count) return {};
        char* next = out + first;
        for (const char letter : lead) *next++ = letter;
        for (const char letter : key) {
            if (joiner == '.')
                *next++ = letter;
            else
                *next++ = letter == '.' || letter == '_' || letter == '-'
                              ? joiner
                              : (joiner == '_' ? to_upper(letter) : to_lower(letter));
        }
        if (!tail.empty() && !key.empty()) *next++ = joiner;
        for (const char letter : tail) *next++ = letter;
        return {};
    }
};

/// The `Plan::size` declarations that `Plan::rewrite(index, speller)` returns.
template <class Plan>
struct respelled {
    static constexpr speller rehearse(speller spell) noexcept {
        for (std::size_t i = 0; i < Plan::size; ++i) Plan::rewrite(i, spell);
        return spell;
    }
    static constexpr std::size_t letter_count = rehearse({}).used;
    static constexpr fixed_list<char, letter_count> letters = [] {
        fixed_list<char, letter_count> buffer;
        rehearse({speller::task::write, buffer.items});
        return buffer;
    }();
    static constexpr fixed_list<field_declaration, Plan::size> fields = [] {
        fixed_list<field_declaration, Plan::size> declared;
        speller spell{speller::task::refer, nullptr, letters.items};
        for (std::size_t i = 0; i < Plan::size; ++i) declared.items[i] = Plan::rewrite(i, spell);
        return declared;
    }();
};

constexpr bool is_long_flag(const binding& bound) noexcept {
    return bound.channel == channel::flag && bound.name.size() > 2;
}

/// A field whose name starts with an underscore is private to the program.
constexpr bool is_private(const field_info& field) noexcept {
    return field.name[0] == '_' || contains(field.name, "._");
}

constexpr field_declaration derive_names(field_declaration field, const naming& names, speller& spell) noexcept {
    bool needs_flag = names.flags && field.derives_flag;
    bool needs_variable = names.variables && field.derives_variable;
    reading as_flag;
    for (std::size_t i = 0; i < field.binding_count; ++i) {
        binding& bound = field.bindings[i];
        needs_flag = needs_flag && !is_long_flag(bound);
        if (bound.channel == channel::flag) as_flag = bound.how;
        if (bound.channel != channel::variable) continue;
        needs_variable = false;
        if (field.is_prefixed) bound.name = spell(names.prefix, {}, '_', bound.name);
    }
    if (needs_flag) field.add_source(channel::flag, spell("--", field.name, '-'), as_flag);
    if (needs_variable) field.add_source(channel::variable, spell(names.prefix, field.name, '_'), {});
    return field;
}

/// Two fields may share a variable that the program names for both. Any other shared name is a collision.
template <std::size_t Count>
constexpr text collision_among(rows<field_declaration> fields, name_slots<Count>&& buckets, channel kind) noexcept {
    constexpr std::size_t most = field_declaration::most_bindings;
    for (std::size_t index = 0; index < fields.count; ++index) {
        const field_declaration& field = fields.first[index];
        for (std::size_t i = 0; i < field.binding_count; ++i) {
            const binding& bound = field.bindings[i];
            if (bound.channel != kind || (bound.how.where.required | bound.how.where.excluded) != 0) continue;
            name_index::slot& slot = buckets.buckets[buckets.index().probe(bound.name)];
            if (slot.position == not_found) slot = {bound.name, index * most + i};
            const field_declaration& other = fields.first[slot.position / most];
            const bool is_meant =
                kind == channel::variable && i < field.written_count && slot.position % most < other.written_count;
            if (slot.position / most != index && !is_meant)
                return format("The fields {} and {} both have the {} {}. Give one of them another name for it.",
                              {other.name, field.name, kind == channel::flag ? "flag" : "variable", bound.name});
        }
    }
    return {};
}

template <const auto& Schema, channel Kind>
struct name_collision {
    static constexpr text words() noexcept {
        constexpr rows<field_declaration> fields = declarations_of<Schema, false>();
        return collision_among(fields, name_slots<count_bindings(fields)>(), Kind);
    }
};

template <const auto& Schema>
struct with_derived_names {
    static constexpr std::size_t size = Schema.size;
    static constexpr field_declaration rewrite(std::size_t index, speller& spell) noexcept {
        return derive_names(Schema.fields.items[index], Schema.names, spell);
    }

    template <bool IsChecked>
    static constexpr rows<field_declaration> view() noexcept {
        if constexpr (IsChecked)
            static_assert(no_mistake<name_collision<Schema, channel::flag>> &&
                          no_mistake<name_collision<Schema, channel::variable>>);
        return respelled<with_derived_names>::fields.view();
    }
};

} // namespace detail
} // namespace preflight
