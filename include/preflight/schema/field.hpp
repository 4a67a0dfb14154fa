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
    bool is_secret : 1 = false;
    bool is_required : 1 = false;
    bool is_in_files : 1 = true;
    std::int16_t companion = 0; ///< how far away the flag is that this field turns on
    condition where{};
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    std::int64_t sentinel = 0;
    std::int64_t default_number = 0;
    std::string_view default_text{};
    std::string_view choices{};

    /// Whether a cell can hold a value that the field does not allow.
    [[nodiscard]] constexpr bool is_bounded() const noexcept {
        return has_range || !choices.empty() || type.has_codec || type.shape == shape::boolean;
    }
    /// Whether a value that somebody gives can be outside the domain, or in a variant that lacks the field.
    [[nodiscard]] constexpr bool is_fallible() const noexcept {
        return is_bounded() || (where.required | where.excluded) != 0;
    }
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
inline void the_value_does_not_fit_the_type_of_this_field() {} // defined, since run-time code names it too
void the_range_is_empty_because_its_ends_are_swapped();
void a_field_takes_at_most_six_flags_variables_and_options();
void a_flag_is_a_dash_and_one_letter_or_two_dashes_and_a_name();
void the_default_is_not_a_value_of_the_type_of_this_field();
void a_required_field_has_no_default();
void an_enum_needs_names_from_one_of_or_from_text_form();
void a_field_has_the_name_of_a_nested_schema_or_table();
void the_field_named_by_implies_is_not_in_this_schema();
} // namespace mistake

namespace detail {

/// A value that can be the default of a field of type `T`, or an end of its range.
template <class Value, class T>
concept number_for = value_traits<scalar_of<T>>::type.is_number() &&
                     (value_traits<scalar_of<T>>::type.has_codec
                          ? std::convertible_to<Value, scalar_of<T>> || std::convertible_to<Value, const char*>
                          : std::convertible_to<Value, integer>);

template <class Value, class T>
concept default_for = (value_traits<T>::type.is_number() && number_for<Value, T>) ||
                      (!value_traits<T>::type.is_number() && std::convertible_to<Value, const char*>);

/// Gives a list of plain text the codec that reads its default. It is defined with the other lists.
template <class T>
struct list_with_default;

} // namespace detail

/// A field and its sources, without its C++ type.
struct field_declaration : field_info {
    static constexpr std::size_t most_bindings = 6;
    binding bindings[most_bindings]{};
    std::size_t binding_count = 0;
    std::size_t written_count = 0; ///< the first bindings, whose names are as the program spelled them
    std::string_view companion_name{};
    bool derives_flag = true;
    bool derives_variable = true;
    bool is_prefixed = false; ///< its sources carry the name of a nested schema

    constexpr void add_source(channel kind, std::string_view key, const reading& how) noexcept {
        if (binding_count == most_bindings) mistake::a_field_takes_at_most_six_flags_variables_and_options();
        bindings[binding_count++] = {key, kind, 0, how};
    }

protected:
    constexpr void bind(channel kind, std::string_view key, const reading& how) noexcept {
        if (kind == channel::flag && (key.size() < 2 || key[0] != '-' || (key[1] == '-') != (key.size() > 2)))
            mistake::a_flag_is_a_dash_and_one_letter_or_two_dashes_and_a_name();
        add_source(kind, key, how);
        ++written_count;
    }
    template <class Scalar, class Value>
    [[nodiscard]] constexpr std::int64_t stored(Value value) const noexcept {
        if constexpr (!value_traits<Scalar>::type.has_codec) {
            if (!holds(value)) mistake::the_value_does_not_fit_the_type_of_this_field();
            return integer(value).bits();
        } else if constexpr (std::convertible_to<Value, const char*>) {
            cell parsed_value;
            if (!value_traits<Scalar>::type.codec->parse(*this, value, parsed_value))
                mistake::the_value_does_not_fit_the_type_of_this_field();
            return parsed_value.number;
        } else {
            return value_traits<Scalar>::stored(value);
        }
    }
    template <class T, class Value>
    constexpr void set_default(Value value) noexcept {
        has_default = true;
        if constexpr (value_traits<T>::type.is_number())
            default_number = stored<detail::scalar_of<T>>(value);
        else
            default_text = value;
        if constexpr (value_traits<T>::type.shape == shape::list && !value_traits<T>::type.has_codec)
            type = type.with(detail::list_with_default<T>::behaviour);
        check_default();
    }
    constexpr void set_range(std::int64_t low, std::int64_t high) noexcept {
        if (type.number(high) < type.number(low)) mistake::the_range_is_empty_because_its_ends_are_swapped();
        has_range = true;
        lowest = low;
        highest = high;
        check_default();
    }
    constexpr void check_default() const noexcept {
        if (!has_default) return;
        if (is_required) mistake::a_required_field_has_no_default();
        bool is_allowed = !type.is_number() || allows(type.number(default_number));
        if (type.has_codec && !type.is_number()) {
            cell value;
            if (!type.codec->parse_default(*this, default_text, value))
                mistake::the_default_is_not_a_value_of_the_type_of_this_field();
            is_allowed = type.codec->allows(*this, value);
        } else if (type.shape == shape::text && !choices.empty()) {
            is_allowed = is_one_of(default_text, choices);
        }
        if (!is_allowed) mistake::the_default_is_outside_the_range_or_choices_of_this_field();
    }
};

/// The declaration of one setting. `Note` is an empty type that the schema carries for its users.
template <name Name, field_value T, class Note = void>
struct field_t : field_declaration {
    using type_of_value = T;
    using note = Note;
    static constexpr std::string_view key = Name.view();

    /// A value of the field's type, or its text: "30s". The items of a list are separated by commas.
    template <detail::default_for<T> Value>
    [[nodiscard]] constexpr field_t defaults_to(Value value) const noexcept {
        field_t next = *this;
        next.template set_default<T>(value);
        return next;
    }
    /// Both ends are allowed. The range of a list is that of its items.
    template <detail::number_for<T> Low, detail::number_for<T> High>
    [[nodiscard]] constexpr field_t range(Low low, High high) const noexcept {
        field_t next = *this;
        next.set_range(stored<detail::scalar_of<T>>(low), stored<detail::scalar_of<T>>(high));
        return next;
    }
    /// `load` fails unless a preset or a layer gives a value.
    [[nodiscard]] constexpr field_t required() const noexcept {
        field_t next = *this;
        next.is_required = true;
        next.check_default();
        return next;
    }
    /// The value is never shown or saved. It gets no derived flag, since other users can read a command line.
    [[nodiscard]] constexpr field_t secret() const noexcept {
        field_t next = *this;
        next.is_secret = true;
        next.derives_flag = false;
        return next;
    }
    /// Text, or a list of it, that is a path: the same as declaring the field with `pf::path`.
    [[nodiscard]] constexpr field_t as_path() const noexcept {
        field_t next = *this;
        next.type.is_path = true;
        return next;
    }
    /// For a field that steers one run, such as --config: files cannot set it, and it is not saved.
    [[nodiscard]] constexpr field_t not_in_files() const noexcept {
        field_t next = *this;
        next.is_in_files = false;
        return next;
    }
    /// Leaves the field out of `derive_flags` or `derive_variables`.
    [[nodiscard]] constexpr field_t no_derived(channel kind) const noexcept {
        field_t next = *this;
        (kind == channel::flag ? next.derives_flag : next.derives_variable) = false;
        return next;
    }
    /// Takes the next argument that is not a flag; a list takes all that are left. Help calls it `label`.
    [[nodiscard]] constexpr field_t positional(const char* label) const noexcept {
        return source(channel::positional, label, {}).no_derived(channel::flag);
    }
    /// An integer from 0 up, for which false and true stand for 0 and 1.
    [[nodiscard]] constexpr field_t level(integer high = value_traits<T>::type.highest()) const noexcept {
        field_t next = *this;
        next.is_level = true;
        next.set_range(0, stored<bool>(high));
        return next;
    }
    /// Words separated by spaces: the values of a text field, or the names of an integer's or an enum's values
    /// from 0 up.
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
        next.companion_name = flag_field;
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
        next.bind(channel::variable, view_of(variable), how);
        return next;
    }
    [[nodiscard]] constexpr field_t flag(const char* spelling, const reading& how = {}) const noexcept {
        field_t next = *this;
        next.bind(channel::flag, view_of(spelling), how);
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
        field_t next = *this;
        next.bind(channel::fallback, {}, reading(combine::if_unset).gives(value));
        return next;
    }
    [[nodiscard]] constexpr field_t source(channel kind, const char* source_name, const reading& how) const noexcept {
        field_t next = *this;
        next.bind(kind, view_of(source_name), how);
        return next;
    }
};

template <name Name, field_value T, class Note = void>
constexpr field_t<Name, T, Note> field(const char* doc = "") noexcept {
    field_t<Name, T, Note> declared;
    declared.name = declared.key;
    declared.doc = doc;
    declared.type = value_traits<T>::type;
    if constexpr (value_traits<T>::type.has_codec) declared.choices = declared.type.codec->names;
    return declared;
}

namespace detail {

/// A finished field. It lacks the members of `field_t`, which a compiler has to declare anew for each name.
template <name Name, class T, class Note>
struct named_field : field_declaration {
    using type_of_value = T;
    using note = Note;
    static constexpr std::string_view key = Name.view();
};

/// Names a field last, so that the members that build it are compiled once for each type.
template <name Name, class T, class Note>
constexpr named_field<Name, T, Note> with_name(const field_t<"", T>& nameless, Note /*note*/) noexcept {
    named_field<Name, T, Note> declared{nameless};
    declared.name = declared.key;
    return declared;
}

} // namespace detail
} // namespace preflight
