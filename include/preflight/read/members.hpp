#pragma once

#include <preflight/config/config.hpp>

// Between a config and a plain struct whose members its fields are bound to.
namespace preflight {

namespace detail {

template <auto Member>
struct member_note {
    template <class Struct>
    static constexpr auto of(Struct& object) noexcept -> decltype((object.*Member)) {
        return object.*Member;
    }
};

template <class Struct, class T>
T member_type(T Struct::* member);

/// Calls `visit(position, member)` for each field that is bound to a member of `Struct`.
template <const auto& Schema, class Struct, class Function>
constexpr void each_member(Struct& object, const Function& visit) {
    const auto one = [&]<class Note>(std::size_t position, std::type_identity<Note>) {
        if constexpr (requires { Note::of(object); }) visit(position, Note::of(object));
        return true;
    };
    [&]<std::size_t... Positions>(std::index_sequence<Positions...>) {
        [[maybe_unused]] const bool visited[] = {
            true,
            one(Positions, std::type_identity<typename schema_type<Schema>::template field_at<Positions>::note>())...};
    }(std::make_index_sequence<Schema.size>());
}

template <class Note, class Struct>
concept note_of_member = requires(Struct& object) { Note::of(object); };

template <class Schema, class Struct, class = std::make_index_sequence<Schema::size>>
inline constexpr bool has_member_of = false;
template <class Schema, class Struct, std::size_t... Positions>
inline constexpr bool has_member_of<Schema, Struct, std::index_sequence<Positions...>> = [] {
    for (const bool is_bound : {false, note_of_member<typename Schema::template field_at<Positions>::note, Struct>...})
        if (is_bound) return true;
    return false;
}();

} // namespace detail

template <class Struct, class Schema>
concept bound_to = detail::has_member_of<Schema, Struct>;

/// A field that is bound to a member of a struct, and has its type.
template <name Name, auto Member>
    requires std::is_member_object_pointer_v<decltype(Member)>
[[nodiscard]] constexpr auto member(const char* doc = "") noexcept {
    return field<Name, decltype(detail::member_type(Member)), detail::member_note<Member>>(doc);
}

/// A config whose defaults are the members' values, except where the schema declares one.
template <const auto& Schema, bound_to<schema_type<Schema>> Struct>
[[nodiscard]] constexpr config<Schema> from_struct(const Struct& object) {
    config<Schema> start;
    store members = start.values();
    detail::each_member<Schema>(object, [&](std::size_t position, const auto& value) {
        if (members.field(position).has_default || start.values()[position].from.kind != source::default_value) return;
        const auto change = set<"">(value);
        for (const assignment& step : detail::useful_steps(change.view().steps, members.field(position)))
            members.apply(step, position, change.owned.view());
        start.values()[position] = members[position];
        start.values()[position].from = {};
    });
    return start;
}

/// Writes every field that has a declared default or was given a value to its member.
template <const auto& Schema, bound_to<schema_type<Schema>> Struct>
constexpr void to_struct(const config<Schema>& values, Struct& object) {
    detail::each_member<Schema>(object, [&values]<class T>(std::size_t position, T& target) {
        const cell& value = values.values()[position];
        const bool has_fallback = values.values().field(position).type.can_be_unset && !value.is_unset;
        if (value.from.kind != source::default_value || values.values().field(position).has_default || has_fallback)
            target = value_traits<T>::read(value);
    });
}

} // namespace preflight
