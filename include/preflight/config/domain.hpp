#pragma once

#include <preflight/core/suggestion.hpp>
#include <preflight/schema/field.hpp>

// Between a field's values and text: parsing, showing, and saying what is allowed.
namespace preflight {

/// Stores a number that fits the field's type. The field's sentinel makes it unset.
constexpr void store_number(const field_info& field, cell& out, std::int64_t number) noexcept {
    out.number = number;
    out.is_unset = field.has_sentinel && number == field.sentinel;
}

PREFLIGHT_INLINE constexpr void store_unset(const field_info& field, cell& out) noexcept {
    out.number = field.sentinel;
    out.string = text();
    out.items.clear();
    out.is_unset = true;
}

/// For a field of text with no codec. A list gains one item.
PREFLIGHT_INLINE constexpr void store_text(const field_info& field, cell& out, std::string_view input) noexcept {
    (field.type.shape == shape::list ? out.items.emplace_back() : out.string) = input;
    out.is_unset = false;
}

/// Reads a value of the field's type; a list gains one item. False, with `out` untouched, if the text is none.
PREFLIGHT_OUTLINE constexpr bool parse_value(const field_info& field, std::string_view input, cell& out) noexcept {
    if (field.type.has_codec) {
        if (field.type.codec->parse(field, input, out))
            out.is_unset = field.has_sentinel && out.number == field.sentinel;
        else if (field.type.can_be_unset && same(input, "unset"))
            store_unset(field, out);
        else
            return false;
        return true;
    }
    if (!field.type.is_number()) {
        store_text(field, out, input);
        return true;
    }
    integer number;
    if (parse_integer(input, number) || parse_integer(trim(input), number)) {
        if (!field.holds(number)) return false;
        store_number(field, out, number.bits());
        return true;
    }
    text word;
    for (const char letter : first_part(trim(input), 64)) word += to_lower(letter);
    std::size_t index = find_word(field.choices, trim(input));
    if (index == not_found && (field.type.shape == shape::boolean || field.is_level)) {
        index = find_word("false true no yes off on", word);
        if (index != not_found) index %= 2;
    }
    if (index != not_found)
        store_number(field, out, static_cast<std::int64_t>(index));
    else if (field.type.can_be_unset && same(word, "unset"))
        store_unset(field, out);
    else
        return false;
    return true;
}

PREFLIGHT_OUTLINE constexpr bool in_domain(const field_info& field, const cell& value) noexcept {
    if (value.is_unset) return true;
    if (field.type.has_codec && !field.type.codec->allows(field, value)) return false;
    if (field.type.is_number()) return field.allows(field.type.number(value.number));
    if (field.choices.empty() || field.type.has_codec) return true;
    for (const text& item : value.items)
        if (!is_one_of(item, field.choices)) return false;
    return field.type.shape == shape::list || is_one_of(value.string, field.choices);
}

/// Completes "It must be ...".
PREFLIGHT_COLD constexpr text describe_domain(const field_info& field) noexcept {
    if (!field.choices.empty()) return format("one of {}", {phrase_of_words(field.choices)});
    if (field.type.has_codec) return field.type.codec->describe(field);
    if (field.type.shape == shape::boolean) return "true or false";
    if (!field.type.is_number()) return "text";
    const integer low = field.has_range ? field.type.number(field.lowest) : field.type.lowest();
    const integer high = field.has_range ? field.type.number(field.highest) : field.type.highest();
    return format("an integer from {} to {}", {to_text(low), to_text(high)});
}

/// "It must be ...", and the choice that `input` comes closest to.
PREFLIGHT_COLD constexpr text domain_advice(const field_info& field, std::string_view input) noexcept {
    suggestion nearest(input);
    for (pieces word(field.choices, ' '); !field.is_secret && word.next();) nearest.consider(*word);
    return format("It must be {}.{}", {describe_domain(field), nearest.sentence()});
}

inline constexpr std::string_view hidden_value = "<secret>";

/// Text that was offered to a field, as messages show it.
PREFLIGHT_COLD constexpr text show_input(const field_info& field, std::string_view input) noexcept {
    if (field.is_secret) return hidden_value;
    return quoted(input);
}

/// A value as messages show it.
PREFLIGHT_COLD constexpr text show_value(const field_info& field, const cell& value) noexcept {
    if (value.is_unset) return "unset";
    if (field.is_secret) return hidden_value;
    if (field.type.has_codec) return field.type.codec->show(field, value);
    if (field.type.shape == shape::text) return quoted(value.string.view());
    if (field.type.shape == shape::list) return format("[{}]", {quoted(value.items)});
    if (field.type.shape == shape::boolean && (value.number == 0 || value.number == 1))
        return value.number != 0 ? "true" : "false";
    std::int64_t index = 0;
    for (pieces word(field.choices, ' '); !field.choices.empty() && word.next(); ++index)
        if (index == value.number) return *word;
    return to_text(field.type.number(value.number));
}

/// " (preset isolated)". Nothing for a value set in code, which the reader has in front of them.
PREFLIGHT_COLD constexpr text origin_remark(const origin& from) noexcept {
    if (from.kind == source::code) return {};
    return format(" ({})", {from.describe()});
}

/// "isolated = true (preset isolated)"
PREFLIGHT_COLD constexpr text show_field(const field_info& field, const cell& value) noexcept {
    return format("{} = {}{}", {field.name, show_value(field, value), origin_remark(value.from)});
}

} // namespace preflight
