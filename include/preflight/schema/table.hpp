#pragma once

#include <preflight/core/suggestion.hpp>
#include <preflight/schema/schema.hpp>

namespace preflight {

/// A schema lowered to flat tables: all that a pass needs, with no template in sight.
struct schema_table {
    rows<field_info> fields;
    rows<binding> bindings; ///< in the order of declaration
    condition_words words = detail::unspecific_condition;
    std::size_t prefix = 0; ///< while the rules of a nested schema run: the length of "db." in its fields' names

    [[nodiscard]] PREFLIGHT_COLD constexpr std::size_t find(std::string_view key) const noexcept {
        for (std::size_t i = 0; i < fields.count; ++i)
            if (fields.first[i].name.size() == prefix + key.size() && ends_with(fields.first[i].name, key)) return i;
        return not_found;
    }

    [[nodiscard]] constexpr bool has_secrets() const noexcept {
        for (const field_info& each : fields)
            if (each.is_secret) return true;
        return false;
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr text no_such_field(std::string_view key) const noexcept {
        suggestion nearest(key);
        for (const field_info& each : fields) nearest.consider(each.name);
        return format("There is no field named {}.{}", {printable(first_part(key, 100)), nearest.sentence()});
    }
};

namespace detail {

constexpr std::size_t count_bindings(rows<field_declaration> fields) noexcept {
    std::size_t count = 0;
    for (const field_declaration& declared : fields) count += declared.binding_count;
    return count;
}

constexpr std::size_t count_channel(rows<binding> bindings, channel kind) noexcept {
    std::size_t count = 0;
    for (const binding& bound : bindings) count += bound.channel == kind ? 1 : 0;
    return count;
}

template <std::size_t Fields, std::size_t Bindings>
struct lowered_fields {
    fixed_list<field_info, Fields> fields{};
    fixed_list<binding, Bindings> bindings{};

    constexpr lowered_fields(rows<field_declaration> declared, name_index positions) noexcept {
        std::size_t next = 0;
        for (std::uint32_t index = 0; index < Fields; ++index) {
            const field_declaration& each = declared.first[index];
            fields.items[index] = each;
            for (std::string_view table = each.name; contains(table, '.');) {
                table = first_part(table, find_last(table, '.'));
                if (positions.find(table) != not_found) mistake::a_field_has_the_name_of_a_nested_schema_or_table();
            }
            if (!each.companion_name.empty()) {
                const std::size_t flag = positions.find(each.companion_name);
                if (flag == not_found) mistake::the_field_named_by_implies_is_not_in_this_schema();
                fields.items[index].companion = static_cast<std::int16_t>(flag - index);
            }
            for (std::size_t i = 0; i < each.binding_count; ++i, ++next) {
                bindings.items[next] = each.bindings[i];
                bindings.items[next].field = index;
                condition& where = bindings.items[next].how.where;
                if (where.required == 0 && where.excluded == 0) where = each.where;
            }
        }
    }
};

/// The declarations with their derived names. It is defined with `derive_flags`, for the programs that use that.
template <const auto& Schema>
struct with_derived_names;

template <const auto& Schema, bool IsChecked = true>
constexpr rows<field_declaration> declarations_of() noexcept {
    if constexpr (Schema.names.flags || Schema.names.variables || Schema.names.nests)
        return with_derived_names<Schema>::template view<IsChecked>();
    else
        return Schema.fields.view();
}

// Copies, so that the declarations themselves stay out of the program.
template <const auto& Schema>
inline constexpr lowered_fields<Schema.size, count_bindings(declarations_of<Schema>())> fields_of{
    declarations_of<Schema>(), Schema.index.buckets.index()};
template <const auto& Schema>
inline constexpr auto copied_rules = Schema.rules;

template <class Schema, name Name>
struct unknown_field {
    static constexpr text words() noexcept {
        suggestion nearest(Name.view());
        for (const std::string_view each : Schema::index.names) nearest.consider(each);
        return format("There is no field named {}.{}", {Name.view(), nearest.sentence()});
    }
};

template <class Schema, name Name>
consteval std::size_t checked_position() noexcept {
    constexpr std::size_t position = Schema::find(Name.view());
    if constexpr (position == not_found) static_assert(no_mistake<unknown_field<Schema, Name>>);
    return position;
}

} // namespace detail

template <const auto& Schema>
inline constexpr schema_table table_of{detail::fields_of<Schema>.fields.view(),
                                       detail::fields_of<Schema>.bindings.view(), Schema.words};

/// Apart from the table, so that a program compiles only the rules that it may have to run.
template <const auto& Schema>
inline constexpr rows<rule_info> rules_of = detail::copied_rules<Schema>.view();

/// The position of a field in a schema's type. An unknown name fails the build.
template <class Schema, name Name>
inline constexpr std::size_t position_of = detail::checked_position<Schema, Name>();

/// Reads a field of `Schema` from its cell, as the declared type.
template <class Schema, std::size_t Position, bool InRule = false>
constexpr decltype(auto) read_as_declared(const cell& stored) noexcept {
    if constexpr (Position == not_found) {
        return 0; // the build has already failed; this keeps the message short
    } else {
        using declared = typename Schema::template field_at<Position>::type_of_value;
        return value_traits<std::conditional_t<InRule, typename constant_form<declared>::type, declared>>::read(stored);
    }
}

} // namespace preflight
