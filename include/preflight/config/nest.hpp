#pragma once

#include <preflight/config/check.hpp>
#include <preflight/schema/naming.hpp>

// A schema inside another, under a prefix.
namespace preflight {

namespace detail {

template <const auto& Inner>
constexpr const auto& start_of() noexcept {
    if constexpr (requires { Inner.steps; })
        return Inner;
    else
        return defaults<Inner>;
}

/// Sources that `load` cannot read show that a schema has a reader of its own, as CPython's has.
constexpr bool has_own_reader(rows<binding> bindings) noexcept {
    for (const binding& bound : bindings)
        if (bound.channel == channel::option || bound.channel >= channel::custom) return true;
    return false;
}

constexpr field_declaration prefixed(field_declaration field, std::string_view prefix, speller& spell) noexcept {
    const field_declaration inner = field;
    bool has_long_flag = false;
    for (std::size_t i = 0; i < inner.binding_count; ++i) has_long_flag |= is_long_flag(inner.bindings[i]);
    field.name = spell({}, prefix, '.', inner.name);
    if (!inner.companion_name.empty()) field.companion_name = spell({}, prefix, '.', inner.companion_name);
    field.is_prefixed = true;
    field.binding_count = field.written_count = 0;
    for (std::size_t i = 0; i < inner.binding_count; ++i) {
        binding bound = inner.bindings[i];
        if (bound.channel == channel::variable)
            bound.name = spell({}, prefix, '_', bound.name);
        else if (is_long_flag(bound))
            bound.name = spell("--", prefix, '-', rest_from(bound.name, 2));
        else if (bound.channel == channel::flag && exchanged(has_long_flag, true))
            continue; // one letter has no room for a prefix
        else if (bound.channel == channel::flag)
            bound.name = spell("--", concat({prefix, ".", inner.name}), '-');
        field.add_source(bound.channel, bound.name, bound.how);
    }
    return field;
}

/// The values of `outer` from `first` on, in a store of `table`.
constexpr store copy_part(const store& outer, std::size_t first, const schema_table& table) noexcept {
    store part(table, outer.facts());
    for (std::size_t i = 0; i < part.size(); ++i) part[i] = outer[first + i];
    for (const text& rule : outer.waivers()) part.waive(rule);
    return part;
}

/// The rules see their own schema, and name its fields with their prefix.
constexpr void apply_nested_rules(audit& window, schema_table table, rows<rule_info> rules) noexcept {
    const store& outer = window.values();
    const std::size_t first = window.rule().first_field;
    table.prefix = outer.field(first).name.size() - table.fields[0].name.size();
    table.fields.first = &outer.field(first);
    apply_rules(copy_part(outer, first, table), rules, window.findings());
}

/// The note of a nested field whose schema is bound to a member of a struct.
template <auto Member, class Note>
struct inner_member {
    template <class Struct>
    static constexpr auto of(Struct& object) noexcept -> decltype(Note::of(object.*Member)) {
        return Note::of(object.*Member);
    }
};

template <name Prefix, auto Member, class Field>
struct nested_field;
template <name Prefix, auto Member, name Name, class T, class Note>
struct nested_field<Prefix, Member, field_t<Name, T, Note>> {
    static constexpr name<sizeof Prefix.letters + sizeof Name.letters> key{
        concat({Prefix.view(), ".", Name.view()}).view()};
    using type =
        field_t<key, T, std::conditional_t<std::is_null_pointer_v<decltype(Member)>, Note, inner_member<Member, Note>>>;
};

} // namespace detail

/// What `nest` returns.
template <name Prefix, const auto& Start, auto Member>
class nested {
    static constexpr const auto& inner = Start.schema;
    using inner_type = std::remove_cvref_t<decltype(inner)>;
    static constexpr bool reads_itself = detail::has_own_reader(table_of<inner>.bindings);
    static constexpr std::size_t rule_count = inner_type::layout.rules;

    struct plan {
        static constexpr std::size_t size = inner_type::size;
        static constexpr field_declaration rewrite(std::size_t index, detail::speller& spell) noexcept {
            field_declaration field = detail::declarations_of<inner>()[index];
            if (reads_itself) field.binding_count = 0;
            if (detail::is_private(field)) field.derives_flag = field.derives_variable = false;
            return detail::prefixed(field, Prefix.view(), spell);
        }
    };
    using spelled = detail::respelled<plan>;
    static constexpr fixed_list<std::string_view, plan::size> names = [] {
        fixed_list<std::string_view, plan::size> all;
        for (std::size_t i = 0; i < plan::size; ++i) all.items[i] = spelled::fields.items[i].name;
        return all;
    }();

    static constexpr void run_rules(audit& window) noexcept {
        detail::apply_nested_rules(window, table_of<inner>, rules_of<inner>);
    }
    static constexpr void run_nothing(audit& /*window*/) noexcept {}

public:
    using family = typename inner_type::family;
    using config_type = config<inner>;
    static constexpr std::string_view prefix = Prefix.view();
    static constexpr detail::item_layout layout{names.items, plan::size, rule_count, 1, inner_type::layout.family};
    template <std::size_t Index>
    using field_at = typename detail::nested_field<Prefix, Member, typename inner_type::template field_at<Index>>::type;

    /// Keeps the flags and variables as the nested schema spells them, without the prefix.
    [[nodiscard]] constexpr nested keep_names() const noexcept {
        nested next = *this;
        next.keeps_names_ = true;
        return next;
    }
    /// Leaves the nested fields out of `derive_flags` or `derive_variables`.
    [[nodiscard]] constexpr nested no_derived(channel kind) const noexcept {
        nested next = *this;
        (kind == channel::flag ? next.derives_flags_ : next.derives_variables_) = false;
        return next;
    }

    template <class Filler>
    constexpr void add_to(Filler& filler) const noexcept {
        // Every name is listed for `allow`; the first entry runs them all.
        for (std::size_t i = 0; i < rule_count; ++i)
            filler.add(rule_info{inner.rules.items[i].name, i == 0 ? run_rules : run_nothing, "", filler.fields});
        filler.schema.starts.items[filler.starts++] = {Start.steps.items, Start.view().steps.count, filler.fields};
        filler.add(naming{.nests = true});
        if (layout.family != not_found) filler.schema.words = inner.words;
        for (std::size_t i = 0; i < plan::size; ++i) {
            field_declaration field = spelled::fields.items[i];
            if (keeps_names_ && !reads_itself) {
                field = detail::declarations_of<inner>()[i];
                field.name = names.items[i];
                field.companion_name = spelled::fields.items[i].companion_name;
            }
            field.derives_flag = field.derives_flag && derives_flags_;
            field.derives_variable = field.derives_variable && derives_variables_;
            filler.add(field);
        }
    }

private:
    bool keeps_names_ = false;
    bool derives_flags_ = true;
    bool derives_variables_ = true;
};

/// As an argument of `schema`: every field and rule of `Inner`, with `Prefix` and a dot before each field's name.
/// `Inner` is a schema, or settings to start from. `Member` binds it to a struct within a struct.
template <name Prefix, const auto& Inner, auto Member = nullptr>
    requires requires { Inner.fields; } || requires { Inner.steps; }
[[nodiscard]] constexpr nested<Prefix, detail::start_of<Inner>(), Member> nest() noexcept {
    return {};
}

namespace detail {

/// The config type of the nested schema whose prefix is the first `Length` letters of the name of a field of `Item`.
template <class Item, std::size_t Position, std::size_t Length>
constexpr auto nested_config() noexcept {
    if constexpr (requires { Item::prefix; }) {
        using inner = std::remove_cvref_t<decltype(Item::config_type::schema)>;
        if constexpr (Item::prefix.size() < Length)
            return nested_config<inner, Position, Length - Item::prefix.size() - 1>();
        else
            return std::type_identity<typename Item::config_type>();
    } else {
        return nested_config<typename Item::template item_at<Position>, Item::index.places.items[Position].offset,
                             Length>();
    }
}

template <const auto& Schema, name Prefix>
struct part_of {
    static constexpr std::size_t first = [] {
        for (std::size_t i = 0; i < Schema.size; ++i)
            if (starts_with(Schema.index.names.items[i], concat({Prefix.view(), "."}))) return i;
        return not_found;
    }();

    static constexpr text words() noexcept {
        suggestion nearest(Prefix.view());
        for (const std::string_view each : Schema.index.names)
            if (contains(each, '.')) nearest.consider(first_part(each, find_last(each, '.')));
        return format("There is no nested schema named {}.{}", {Prefix.view(), nearest.sentence()});
    }

    static constexpr auto extract(const store& outer) noexcept {
        if constexpr (first == not_found) {
            static_assert(no_mistake<part_of>);
            return config<Schema>(store(outer));
        } else {
            using part = typename decltype(nested_config<schema_type<Schema>, first, Prefix.view().size()>())::type;
            store values = copy_part(outer, first, table_of<part::schema>);
            values.rejected() = outer.rejected();
            return part(std::move(values));
        }
    }
};

} // namespace detail
} // namespace preflight
