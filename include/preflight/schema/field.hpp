#pragma once

#include <preflight/core/name.hpp>
#include <preflight/schema/binding.hpp>

namespace preflight {

/// A field as the passes see it.
struct field_info {
    std::string_view name{};
    const char* doc = "";
    value_type type{};
    bool has_default = false;
    bool has_range = false;
    bool has_sentinel = false;
    bool is_level = false;
    condition where{};
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    std::int64_t sentinel = 0;
    std::int64_t default_number = 0;
    std::string_view default_text{};
    std::string_view choices{};
    std::string_view companion{};

    [[nodiscard]] constexpr bool allows(integer value) const noexcept {
        if (has_range) return !(value < type.number(lowest)) && !(type.number(highest) < value);
        return type.shape != shape::boolean || value.magnitude == (value.negative ? 0U : value.magnitude & 1U);
    }
    [[nodiscard]] constexpr bool holds(integer value) const noexcept {
        return !(value < type.lowest()) && !(type.highest() < value);
    }
};

// These are not constexpr. A declaration that reaches one is not a constant, and the compiler's message names it.
namespace mistake {
void the_default_is_outside_the_range_or_choices_of_this_field();
void the_value_does_not_fit_the_type_of_this_field();
void the_range_is_empty_because_its_ends_are_swapped();
void a_field_takes_at_most_six_flags_variables_and_options();
void a_flag_is_a_dash_and_one_letter_or_two_dashes_and_a_name();
} // namespace mistake

/// A field and its sources, without its C++ type.
struct field_declaration : field_info {
    static constexpr std::size_t most_bindings = 6;
    binding bindings[most_bindings]{};
    std::size_t binding_count = 0;

protected:
    constexpr void bind(channel kind, std::string_view key, const reading& how) noexcept {
        if (binding_count == most_bindings) mistake::a_field_takes_at_most_six_flags_variables_and_options();
        if (kind == channel::flag && (key.size() < 2 || key[0] != '-' || (key[1] == '-') != (key.size() > 2)))
            mistake::a_flag_is_a_dash_and_one_letter_or_two_dashes_and_a_name();
        bindings[binding_count++] = {key, kind, 0, how};
    }
    [[nodiscard]] constexpr std::int64_t narrowed(integer value) const noexcept {
        if (!holds(value)) mistake::the_value_does_not_fit_the_type_of_this_field();
        return value.bits();
    }
    constexpr void set_range(integer low, integer high) noexcept {
        if (high < low) mistake::the_range_is_empty_because_its_ends_are_swapped();
        has_range = true;
        lowest = narrowed(low);
        highest = narrowed(high);
        check_default();
    }
    constexpr void check_default() const noexcept {
        if (!has_default) return;
        if (type.is_number() ? !allows(type.number(default_number))
                             : !choices.empty() && !is_one_of(default_text, choices))
            mistake::the_default_is_outside_the_range_or_choices_of_this_field();
    }
};

/// The declaration of one setting. `Note` is an empty type that the schema carries for its users.
template <name Name, field_value T, class Note = void>
struct field_t : field_declaration {
    using type_of_value = T;
    using note = Note;
    static constexpr std::string_view key = Name.view();

    template <std::integral Number>
        requires(value_traits<T>::type.is_number())
    [[nodiscard]] constexpr field_t defaults_to(Number value) const noexcept {
        field_t next = *this;
        next.has_default = true;
        next.default_number = narrowed(value);
        next.check_default();
        return next;
    }
    [[nodiscard]] constexpr field_t defaults_to(const char* value) const noexcept
        requires(value_traits<T>::type.shape == shape::text)
    {
        field_t next = *this;
        next.has_default = true;
        next.default_text = value;
        next.check_default();
        return next;
    }
    /// Both ends are allowed.
    [[nodiscard]] constexpr field_t range(integer low, integer high) const noexcept
        requires(value_traits<T>::type.is_number())
    {
        field_t next = *this;
        next.set_range(low, high);
        return next;
    }
    /// An integer from 0 up, for which false and true stand for 0 and 1.
    [[nodiscard]] constexpr field_t level(integer high = value_traits<T>::type.highest()) const noexcept {
        field_t next = *this;
        next.is_level = true;
        next.set_range(0, high);
        return next;
    }
    /// Words separated by spaces: the values of a text field, or the names of an integer's values from 0 up.
    [[nodiscard]] constexpr field_t one_of(std::string_view words) const noexcept {
        field_t next = *this;
        next.choices = words;
        next.check_default();
        return next;
    }
    /// A number that means the same as pf::unset.
    [[nodiscard]] constexpr field_t unset_is(std::int64_t number) const noexcept
        requires(value_traits<T>::type.can_be_unset)
    {
        field_t next = *this;
        next.has_sentinel = true;
        next.sentinel = number;
        return next;
    }
    /// Setting this field also turns on the flag named here, unless somebody chose that flag.
    [[nodiscard]] constexpr field_t implies(std::string_view flag_field) const noexcept {
        field_t next = *this;
        next.companion = flag_field;
        return next;
    }
    /// The variants that have this field.
    [[nodiscard]] constexpr field_t only(condition variants) const noexcept {
        field_t next = *this;
        next.where = variants;
        return next;
    }
    [[nodiscard]] constexpr field_t env(const char* variable, const reading& how = {}) const noexcept {
        field_t next = *this;
        next.bind(channel::variable, variable, how);
        return next;
    }
    [[nodiscard]] constexpr field_t flag(const char* spelling, const reading& how = {}) const noexcept {
        field_t next = *this;
        next.bind(channel::flag, spelling, how);
        return next;
    }
    [[nodiscard]] constexpr field_t flag(const char* short_spelling, const char* long_spelling,
                                         const reading& how = {}) const noexcept {
        return flag(short_spelling, how).flag(long_spelling, how);
    }
    [[nodiscard]] constexpr field_t option(const char* spelling, const reading& how = {}) const noexcept {
        return source(channel::option, spelling, how);
    }
    /// The value that the field takes if it is still unset when every source has been read.
    [[nodiscard]] constexpr field_t otherwise(std::int32_t value) const noexcept {
        return source(channel::fallback, "", reading(combine::if_unset).gives(value));
    }
    [[nodiscard]] constexpr field_t source(channel kind, const char* source_name, const reading& how) const noexcept {
        field_t next = *this;
        next.bind(kind, source_name, how);
        return next;
    }
};

template <name Name, field_value T, class Note = void>
constexpr field_t<Name, T, Note> field(const char* doc = "", const Note* /*note*/ = nullptr) noexcept {
    field_t<Name, T, Note> declared;
    declared.name = declared.key;
    declared.doc = doc;
    declared.type = value_traits<T>::type;
    return declared;
}

} // namespace preflight
