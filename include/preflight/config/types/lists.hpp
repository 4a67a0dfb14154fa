#pragma once

#include <preflight/config/types/enumeration.hpp>

// Lists of any field type. Each item is kept as its text.
namespace preflight {

/// The items of "a, b": a list in a variable or in a default. "\," is a comma within an item.
constexpr list<text> split_items(std::string_view input) noexcept {
    list<text> items;
    text item;
    for (halves parts{{}, input, true}; parts.found;) {
        parts = cut(parts.after, ',');
        if (parts.found && ends_with(parts.before, "\\")) {
            item += first_part(parts.before, parts.before.size() - 1);
            item += ',';
            continue;
        }
        item += parts.before;
        if (!trim(item).empty()) items.push_back(trim(item));
        item = text();
    }
    return items;
}

/// A value as the text that reads back as it: whole, with no quotes, and not hidden.
constexpr text plain_value(field_info field, const cell& value) noexcept {
    if (!field.type.is_number()) return value.string;
    field.is_secret = false;
    return show_value(field, value);
}

/// One item of a list, as a value of the `scalar_field`.
constexpr cell item_value(const field_info& scalar, std::string_view item) noexcept {
    cell value;
    parse_value(scalar, item, value);
    return value;
}

namespace detail {

class list_codec final : public codec {
public:
    constexpr explicit list_codec(const value_type& item) noexcept
        : codec(given::other, 0, item.shape == shape::text ? "a list of text" : "a list of numbers"), item_(item) {
        if (item.has_codec) static_cast<codec&>(*this) = *item.codec;
    }

    [[nodiscard]] constexpr field_info item_field(field_info field) const noexcept {
        field.type = item_;
        return field;
    }

    constexpr bool parse(const field_info& field, std::string_view input, cell& out) const noexcept override {
        cell item;
        if (!parse_value(item_field(field), input, item)) return false;
        // `read` has no field at hand, so a value that the field names is kept as its number.
        const bool is_named = item_.is_number() && !field.choices.empty();
        if (is_named)
            out.items.push_back(to_text(item_.number(item.number)));
        else
            out.items.push_back(plain_value(item_field(field), item));
        return true;
    }
    constexpr bool parse_default(const field_info& field, std::string_view input, cell& out) const noexcept override {
        const list<text> items = split_items(input);
        for (const text& item : items)
            if (!parse(field, item, out)) return false;
        return true;
    }
    [[nodiscard]] constexpr text show(const field_info& field, const cell& value) const noexcept override {
        if (!item_.is_number()) return format("[{}]", {quoted(value.items)});
        text phrase;
        for (const text& item : value.items)
            add_to_phrase(phrase, plain_value(item_field(field), item_value(item_field(field), item)));
        return format("[{}]", {phrase});
    }
    [[nodiscard]] constexpr text describe(const field_info& field) const noexcept override {
        return describe_domain(item_field(field));
    }
    [[nodiscard]] constexpr bool allows(const field_info& field, const cell& value) const noexcept override {
        const field_info scalar = item_field(field);
        for (const text& written : value.items)
            if (!in_domain(scalar, item_value(scalar, written))) return false;
        return true;
    }
    [[nodiscard]] constexpr text spell(const amount& value) const noexcept override {
        if (item_.has_codec) return item_.codec->spell(value);
        return to_text(value.number);
    }

private:
    value_type item_;
};

template <class T>
struct list_with_default {
    static constexpr list_codec behaviour{value_traits<text>::type};
};

template <class T>
concept list_item = field_value<T> && value_traits<T>::type.shape != shape::list && !value_traits<T>::type.can_be_unset;

/// The traits of a `Container` of `Item`s.
template <class Container, class Item>
struct list_traits {
    using scalar = Item;
    static constexpr list_codec behaviour{value_traits<Item>::type};
    static constexpr value_type type = [] {
        value_type whole = value_traits<Item>::type.with(behaviour);
        whole.item = exchanged(whole.shape, shape::list);
        return whole;
    }();

    static constexpr Container read(const cell& stored) {
        const field_info field{.type = plain_enum<Item> ? value_traits<std::int64_t>::type : value_traits<Item>::type};
        Container items;
        for (const text& item : stored.items) items.push_back(value_traits<Item>::read(item_value(field, item)));
        return items;
    }
};

} // namespace detail

template <detail::list_item T>
struct value_traits<list<T>> : detail::list_traits<list<T>, T> {};

/// A field whose type is that of one item of `field`, or `field` itself if that is no list.
constexpr field_info scalar_field(field_info field) noexcept {
    if (field.type.shape != shape::list) return field;
    const bool is_path = field.type.is_path;
    if (field.type.has_codec)
        field = static_cast<const detail::list_codec*>(field.type.codec)->item_field(field);
    else
        field.type = value_traits<text>::type;
    field.type.is_path = is_path;
    return field;
}

} // namespace preflight
