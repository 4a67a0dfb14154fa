#pragma once

#include <preflight/config/domain.hpp>

namespace preflight {

/// One entry of `text_form<Enum>::names`. The name is one word.
template <class Enum>
struct named {
    std::string_view name;
    Enum value;
};

namespace mistake {
void the_name_of_an_enumerator_is_one_word();
} // namespace mistake

namespace detail {

/// The names are the field's choices. Without `values` they stand for 0, 1, 2 and so on.
class enum_codec final : public codec {
public:
    constexpr enum_codec(std::uint32_t id, std::string_view words, rows<std::int64_t> values) noexcept
        : codec(given::enumerator, 0, "a value of its own enum"), values_(values) {
        type_id = id;
        names = words;
    }

    constexpr bool parse(const field_info& field, std::string_view input, cell& out) const noexcept override {
        input = trim(input);
        std::size_t index = find_word(field.choices, input);
        integer number;
        const bool is_number = parse_integer(input, number);
        std::size_t next = 0;
        for (pieces word(field.choices, ' '); index == not_found && word.next(); ++next)
            if (is_number ? value_at(next) == number.bits() : same_ignoring_case(*word, input)) index = next;
        if (index == not_found || input.empty()) return false;
        out.number = value_at(index);
        return true;
    }
    [[nodiscard]] constexpr text show(const field_info& field, const cell& value) const noexcept override {
        if (const std::string_view word = name_of(field, value); !word.empty()) return word;
        return to_text(value.number);
    }
    [[nodiscard]] constexpr text describe(const field_info& /*field*/) const noexcept override { return noun; }
    [[nodiscard]] constexpr bool allows(const field_info& field, const cell& value) const noexcept override {
        return !name_of(field, value).empty();
    }

private:
    [[nodiscard]] constexpr std::int64_t value_at(std::size_t index) const noexcept {
        return index < values_.count ? values_[index] : static_cast<std::int64_t>(index);
    }
    [[nodiscard]] constexpr std::string_view name_of(const field_info& field, const cell& value) const noexcept {
        std::size_t index = 0;
        for (pieces word(field.choices, ' '); word.next(); ++index)
            if (value_at(index) == value.number) return *word;
        return {};
    }

    rows<std::int64_t> values_;
};

template <class Enum>
struct enum_table {
    static constexpr enum_codec behaviour{type_id<Enum>(), {}, {}};
};

template <class Enum>
constexpr text joined_names() noexcept {
    text words;
    for (const named<Enum>& each : text_form<Enum>::names) {
        if (each.name.empty() || contains(each.name, ' ')) mistake::the_name_of_an_enumerator_is_one_word();
        add_to_phrase(words, each.name, " ");
    }
    return words;
}

template <class Enum>
    requires requires { text_form<Enum>::names; }
struct enum_table<Enum> {
    static constexpr name<joined_names<Enum>().size() + 1> words{joined_names<Enum>().view()};
    static constexpr auto values = [] {
        fixed_list<std::int64_t, sizeof text_form<Enum>::names / sizeof(named<Enum>)> numbers;
        std::int64_t* next = numbers.items;
        for (const named<Enum>& each : text_form<Enum>::names) *next++ = static_cast<std::int64_t>(each.value);
        return numbers;
    }();
    static constexpr enum_codec behaviour{type_id<Enum>(), words.view(), values.view()};
};

template <class T>
concept plain_enum = std::is_enum_v<T> && !has_text_form<T>;

} // namespace detail

template <detail::plain_enum T>
struct value_traits<T> {
    static constexpr value_type type = value_traits<std::int64_t>::type.with(detail::enum_table<T>::behaviour);

    static constexpr T read(const cell& value) noexcept { return static_cast<T>(value.number); }
    static constexpr std::int64_t stored(T value) noexcept { return static_cast<std::int64_t>(value); }
};

} // namespace preflight
