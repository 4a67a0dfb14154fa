#pragma once

#include <preflight/core/build_error.hpp>
#include <preflight/core/sequence.hpp>
#include <preflight/schema/field.hpp>

namespace preflight {

class audit;
struct assignment;

/// A rule as the passes see it.
struct rule_info {
    std::string_view name{};
    void (*run)(audit&) = nullptr;
    const char* message = "";
    std::size_t first_field = 0; ///< where the rule's own schema starts in the whole
};

/// Says in words what a variant lacks, to complete "It needs ...". See `pf::variants`.
using condition_words = text (*)(condition needed, variant actual);

/// Declares that a schema has variants. `Family` selects their `default_variant`.
template <class Family>
struct variants {
    using family = Family;
    condition_words words;
};

/// What --help and --version say of the program. As an argument of `schema` it is `pf::about{.version = "1.0"}`.
struct about {
    std::string_view name{}; ///< the last part of argv[0], if this is empty
    std::string_view version{};
    std::string_view summary{};
};

/// Which sources are derived from the names of fields. See `derive_flags` and `derive_variables`.
struct naming {
    bool flags = false;
    bool variables = false;
    bool nests = false;
    std::string_view prefix{};
};

/// The preset that a nested schema starts from.
struct nested_start {
    const assignment* steps = nullptr;
    std::size_t count = 0;
    std::size_t first_field = 0;
};

template <class... Items>
struct schema_t;

namespace detail {

/// What an argument of `schema` brings, known from its type alone.
struct item_layout {
    const std::string_view* names = nullptr;
    std::size_t fields = 0;
    std::size_t rules = 0;
    std::size_t starts = 0;
    std::size_t family = not_found; ///< the argument that brings variants
};

template <class Item>
inline constexpr item_layout layout_of = Item::layout;
template <name Name, class T, class Note>
inline constexpr item_layout layout_of<field_t<Name, T, Note>>{&field_t<Name, T, Note>::key, 1, 0};
template <name Name, class T, class Note>
inline constexpr item_layout layout_of<named_field<Name, T, Note>>{&named_field<Name, T, Note>::key, 1, 0};
template <>
inline constexpr item_layout layout_of<rule_info>{nullptr, 0, 1};
template <class Family>
inline constexpr item_layout layout_of<variants<Family>>{.family = 0};
template <>
inline constexpr item_layout layout_of<about>{};
template <>
inline constexpr item_layout layout_of<naming>{};

template <std::size_t Count>
struct field_places {
    struct place {
        std::size_t item = 0;
        std::size_t offset = 0;
    };
    fixed_list<std::string_view, Count> names{};
    fixed_list<place, Count> places{};
    name_slots<Count> buckets{};

    constexpr explicit field_places(rows<item_layout> items) noexcept {
        std::size_t next = 0;
        for (std::size_t item = 0; item < items.count; ++item) {
            for (std::size_t offset = 0; offset < items.first[item].fields; ++offset, ++next) {
                names.items[next] = items.first[item].names[offset];
                places.items[next] = {item, offset};
                buckets.add(names.items[next], next);
            }
        }
    }
};

constexpr item_layout total(rows<item_layout> items) noexcept {
    item_layout sum;
    for (std::size_t i = 0; i < items.count; ++i) {
        const item_layout& item = items.first[i];
        if (item.family != not_found) sum.family = i;
        sum.starts += item.starts;
        sum.fields += item.fields;
        sum.rules += item.rules;
    }
    return sum;
}

template <class Item, std::size_t Offset>
struct field_in {
    using type = typename Item::template field_at<Offset>;
};
template <name Name, class T, class Note>
struct field_in<field_t<Name, T, Note>, 0> {
    using type = field_t<Name, T, Note>;
};
template <name Name, class T, class Note>
struct field_in<named_field<Name, T, Note>, 0> {
    using type = field_t<Name, T, Note>;
};

constexpr text unspecific_condition(condition /*needed*/, variant /*actual*/) noexcept { return "another variant"; }

/// Collects the values of `schema`'s arguments into flat arrays.
template <class Schema>
struct schema_filler {
    Schema& schema;
    std::size_t fields = 0;
    std::size_t rules = 0;
    std::size_t starts = 0;

    constexpr bool add(const about& program) noexcept {
        schema.program = program;
        return true;
    }
    template <class Item>
        requires requires(const Item& item, schema_filler& filler) { item.add_to(filler); }
    constexpr bool add(const Item& item) noexcept {
        item.add_to(*this);
        return true;
    }
    constexpr bool add(const field_declaration& declared) noexcept {
        if (declared.type.has_codec && declared.type.codec->kind == given::enumerator && declared.choices.empty())
            mistake::an_enum_needs_names_from_one_of_or_from_text_form();
        schema.fields.items[fields++] = declared;
        return true;
    }
    constexpr bool add(const rule_info& rule) noexcept {
        schema.rules.items[rules++] = rule;
        return true;
    }
    template <class Family>
    constexpr bool add(const variants<Family>& declared) noexcept {
        schema.words = declared.words;
        return true;
    }
    template <class... Items>
    constexpr bool add(const schema_t<Items...>& inner) noexcept {
        for (rule_info rule : inner.rules) {
            if (inner.size != 0) rule.first_field += fields; // a group of rules alone speaks of the whole
            add(rule);
        }
        for (nested_start start : inner.starts) {
            start.first_field += fields;
            schema.starts.items[starts++] = start;
        }
        for (const field_declaration& declared : inner.fields) add(declared);
        if (inner.layout.family != not_found) schema.words = inner.words;
        if (!inner.program.name.empty()) schema.program.name = inner.program.name;
        if (!inner.program.version.empty()) schema.program.version = inner.program.version;
        if (!inner.program.summary.empty()) schema.program.summary = inner.program.summary;
        add(inner.names);
        return true;
    }
    constexpr bool add(const naming& names) noexcept {
        schema.names.flags |= names.flags;
        schema.names.variables |= names.variables;
        schema.names.nests |= names.nests;
        if (names.variables) schema.names.prefix = names.prefix;
        return true;
    }
    template <class Rule>
        requires requires { &Rule::template lower<Schema>; }
    constexpr bool add(const Rule& rule) noexcept {
        return add(rule.template lower<Schema>());
    }
};

template <class Items, std::size_t Index>
struct family_in {
    using type = typename type_at<Index, Items>::family;
};
template <class Items>
struct family_in<Items, not_found> {
    using type = void;
};

template <class Schema>
struct duplicate_field {
    static constexpr text words() noexcept {
        return format("The schema declares the field {} twice. Rename or remove one of them.",
                      {Schema::index.buckets.duplicate});
    }
};

} // namespace detail

/// A Hana sequence of fields, with the rules that go with them. Names and types are known from the type alone.
template <class... Items>
struct schema_t {
private:
    using items = detail::pack<Items...>;
    static constexpr fixed_list<detail::item_layout, sizeof...(Items)> layouts{{detail::layout_of<Items>...}};
    static constexpr detail::item_layout counts = detail::total(layouts.view());

public:
    using hana_tag = sequence_tag;
    using family = typename detail::family_in<items, counts.family>::type;
    static constexpr std::size_t size = counts.fields;
    static constexpr detail::field_places<size> index{layouts.view()};
    static constexpr detail::item_layout layout{index.names.items, size, counts.rules, counts.starts, counts.family};

    /// The argument of `schema` that brought a field.
    template <std::size_t Index>
    using item_at = detail::type_at<index.places.items[Index].item, items>;
    template <std::size_t Index>
    using field_at = typename detail::field_in<item_at<Index>, index.places.items[Index].offset>::type;

    template <std::size_t Index>
    [[nodiscard]] constexpr field_at<Index> at() const noexcept {
        return {fields.items[Index]};
    }

    /// The position of a field, or `not_found`.
    static constexpr std::size_t find(std::string_view key) noexcept { return index.buckets.index().find(key); }

    fixed_list<field_declaration, size> fields{};
    fixed_list<rule_info, counts.rules> rules{};
    fixed_list<nested_start, counts.starts> starts{};
    condition_words words = detail::unspecific_condition;
    about program{};
    naming names{};
};

template <class Item>
concept schema_item =
    requires { typename Item::type_of_value; } || std::same_as<Item, rule_info> || std::same_as<Item, about> ||
    std::same_as<Item, naming> || requires { Item::layout.fields; } || requires { &Item::words; };

namespace detail {

// Not a fold expression, here and below: Clang refuses one of more than 256 operands.
constexpr bool all_of(std::initializer_list<bool> answers) noexcept {
    for (const bool answer : answers)
        if (!answer) return false;
    return true;
}

template <class... Items>
inline constexpr bool are_schema_items = all_of({schema_item<Items>...});

} // namespace detail

/// Declares settings once. The arguments are fields, rules and other schemas, in any order.
template <class... Items>
    requires detail::are_schema_items<Items...>
constexpr schema_t<Items...> schema(const Items&... items) noexcept {
    using type = schema_t<Items...>;
    if constexpr (!type::index.buckets.duplicate.empty()) static_assert(no_mistake<detail::duplicate_field<type>>);
    type result;
    [[maybe_unused]] detail::schema_filler<type> filler{result};
    [[maybe_unused]] const bool added[] = {true, filler.add(items)...};
    return result;
}

/// The type of a schema, under a name that stays short in a compiler's messages.
template <const auto& Schema>
struct schema_type : std::remove_cvref_t<decltype(Schema)> {};

} // namespace preflight
