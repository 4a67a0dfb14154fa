#pragma once

#include <preflight/schema/table.hpp>

namespace preflight {

/// One step of a list of settings, with the value's C++ type erased.
struct assignment {
    enum class action : std::uint8_t {
        nothing, ///< from a null pointer or an empty optional
        number,  ///< `number`, of the unit in `string`
        literal, ///< `string`
        owned,   ///< `count` texts from `first` on, among those that the settings own
        join,    ///< adds `string`, a path component, to the text of the step before
        clear,   ///< empties a list
        make_unset,
        allow, ///< waives the rule named by `string`
    };

    action what = action::nothing;
    source kind = source::code;
    std::uint32_t field = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    condition where{};
    integer number{};
    std::string_view string{};
    std::string_view preset{};
};

/// Steps, and the text that they own. Text is only referred to in constant evaluation, where it cannot dangle.
struct assignments {
    rows<assignment> steps{};
    rows<text> owned{};
};

namespace detail {
/// std::filesystem::path, known by its shape so that its header is not needed.
template <class T>
concept path_like = requires(const T& path) { path.u8string().size(); };

/// Paths become UTF-8 on Windows and stay the bytes they are elsewhere.
template <path_like Path>
text path_bytes(const Path& path) {
    const auto bytes = path.u8string();
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}
} // namespace detail

/// A path built with `/` that a constexpr variable can hold.
template <std::size_t Count>
struct path_parts {
    std::string_view literals[Count];
    text whole{}; ///< in place of the literals, once a part was given at run time

    friend constexpr path_parts<Count + 1> operator/(const path_parts& left, std::string_view right) noexcept {
        path_parts<Count + 1> result{};
        if (std::is_constant_evaluated()) {
            for (std::size_t i = 0; i < Count; ++i) result.literals[i] = left.literals[i];
            result.literals[Count] = right;
        } else {
            result.whole = left.whole;
            for (std::size_t i = 0; left.whole.empty() && i < Count; ++i)
                add_to_phrase(result.whole, left.literals[i], "/");
            add_to_phrase(result.whole, right, "/");
        }
        return result;
    }
    template <detail::path_like Path>
    friend path_parts<Count + 1> operator/(const path_parts& left, const Path& right) {
        return left / detail::path_bytes(right).view();
    }
};

namespace detail {

template <class T>
concept optional_like = requires(const T& value) {
    { value.has_value() } -> std::same_as<bool>;
    *value;
};
template <class T>
concept text_like = std::convertible_to<const T&, std::string_view> && !std::is_null_pointer_v<T>;
template <class T>
concept empty_like = std::is_null_pointer_v<T> || (std::is_empty_v<T> && !std::is_default_constructible_v<T>);
template <class T>
concept character = std::same_as<T, char> || std::same_as<T, wchar_t> || std::same_as<T, char8_t>;

template <class T>
inline constexpr std::size_t parts_in = 0;
template <std::size_t Count>
inline constexpr std::size_t parts_in<path_parts<Count>> = Count;

template <class T>
concept range_like = requires(const T& range) { *std::begin(range); };
template <class T>
using item_in = std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>;
// The traits of any other type are left alone, since their header may come later.
template <class T>
concept amount_like = (std::floating_point<T> || requires { typename T::rep; }) &&
                      requires(const T& value) { value_traits<T>::to_amount(value); };

/// The kind of a value, and for a range that of its items too.
struct given_type {
    given kind = given::other;
    given item = given::nothing;
    std::uint32_t id = 0;
};

template <class T>
constexpr given_type classify() noexcept {
    if constexpr (has_text_form<T>) {
        return {given::custom, given::nothing, type_id<T>()};
    } else if constexpr (std::same_as<T, bool>) {
        return {given::boolean};
    } else if constexpr (std::is_enum_v<T>) {
        return {given::enumerator, given::nothing, type_id<T>()};
    } else if constexpr (std::integral<T> && !character<T>) {
        return {given::integer};
    } else if constexpr (std::same_as<T, unset_t>) {
        return {given::no_value};
    } else if constexpr (text_like<T> || path_like<T> || parts_in<T> != 0) {
        return {given::text};
    } else if constexpr (empty_like<T>) {
        return {given::nothing};
    } else if constexpr (amount_like<T>) {
        return {value_traits<T>::type.codec->kind};
    } else if constexpr (optional_like<T>) {
        return classify<std::remove_cvref_t<decltype(*std::declval<T>())>>();
    } else if constexpr (range_like<T>) {
        constexpr given_type item = classify<item_in<T>>();
        if (item.kind == given::list || item.kind == given::other || optional_like<item_in<T>>) return {};
        return {given::list, item.kind, item.id};
    } else {
        return {};
    }
}

template <class T>
inline constexpr given_type type_of = classify<T>();
template <class T>
inline constexpr given kind_of = type_of<T>.kind;
template <class T>
inline constexpr std::size_t steps_for = parts_in<T> != 0 ? parts_in<T> : 1;

template <class T>
constexpr text owned_text(const T& value) {
    if constexpr (has_text_form<T>) {
        return text_form<T>::print(value);
    } else if constexpr (std::is_enum_v<T>) {
        return to_text(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::integral<T>) {
        return to_text(value);
    } else if constexpr (amount_like<T>) {
        return value_traits<T>::type.codec->spell(value_traits<T>::to_amount(value));
    } else if constexpr (path_like<T>) {
        return path_bytes(value);
    } else {
        return std::string_view(value);
    }
}

PREFLIGHT_COLD constexpr void own(assignment& step, list<text>& owned, text&& value) noexcept {
    if (step.what != assignment::action::owned) step.first = static_cast<std::uint32_t>(owned.size());
    step.what = assignment::action::owned;
    ++step.count;
    owned.push_back(std::move(value));
}

constexpr void refer_or_own(assignment& step, list<text>& owned, std::string_view value) noexcept {
    if (!std::is_constant_evaluated()) {
        own(step, owned, value);
        return;
    }
    step.what = assignment::action::literal;
    step.string = value;
}

/// Writes the steps that give `value`, and returns the place after them.
template <class T>
constexpr assignment* lower(assignment* step, list<text>& owned, const T& value) noexcept {
    using action = assignment::action;
    if constexpr (kind_of<T> == given::nothing || kind_of<T> == given::other) {
        step->what = action::nothing;
    } else if constexpr (has_text_form<T>) {
        own(*step, owned, owned_text(value));
    } else if constexpr (amount_like<T>) {
        const amount given_amount = value_traits<T>::to_amount(value);
        step->what = action::number;
        step->number = given_amount.number;
        step->string = given_amount.unit;
    } else if constexpr (parts_in<T> != 0) {
        for (std::size_t i = 0; value.whole.empty() && i < parts_in<T>; ++i) {
            step[i].what = i == 0 ? action::literal : action::join;
            step[i].string = value.literals[i];
        }
        if (!value.whole.empty()) own(*step, owned, text(value.whole));
    } else if constexpr (optional_like<T>) {
        if (value.has_value()) lower(step, owned, *value);
    } else if constexpr (std::is_enum_v<T>) {
        lower(step, owned, static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::integral<T>) {
        step->what = action::number;
        step->number = value;
    } else if constexpr (kind_of<T> == given::no_value) {
        step->what = action::make_unset;
    } else if constexpr (kind_of<T> == given::list) {
        step->what = action::owned;
        step->first = static_cast<std::uint32_t>(owned.size());
        for (const auto& item : value) {
            if constexpr (std::is_pointer_v<std::remove_cvref_t<decltype(item)>>) {
                if (item == nullptr) continue;
            }
            own(*step, owned, owned_text(item));
        }
    } else if constexpr (std::is_pointer_v<T>) {
        if (value != nullptr) refer_or_own(*step, owned, value);
    } else if constexpr (std::is_array_v<T> || std::same_as<T, std::string_view>) {
        refer_or_own(*step, owned, value);
    } else {
        own(*step, owned, owned_text(value));
    }
    return step + steps_for<T>;
}

} // namespace detail

/// The type-level facts of a call to `set` or `append`.
struct setter_shape {
    unsigned kinds = 0; ///< one bit for each `given`
    std::size_t values = 0;
    std::size_t steps = 0;
    bool appends = false;
    std::uint32_t type_id = 0; ///< of the enum or the user's type among the values
};

/// What `set` and `append` return: an assignment that has not met its schema yet.
template <name Name, setter_shape Shape>
struct setter {
    assignment steps[Shape.steps]{};
    list<text> owned{};

    [[nodiscard]] constexpr assignments view() const noexcept { return {{steps, Shape.steps}, owned.view()}; }

    /// Counts only in the variants named, so that one list of settings can serve them all.
    [[nodiscard]] constexpr setter when(condition variants) const noexcept {
        setter next = *this;
        for (assignment& step : next.steps) step.where = variants;
        return next;
    }
};

namespace detail {

template <bool Appends, class... Values>
inline constexpr setter_shape shape_for{(0U | ... | (bit(kind_of<Values>) | bit(type_of<Values>.item))),
                                        sizeof...(Values), (1 + ... + steps_for<Values>), Appends,
                                        (0U | ... | type_of<Values>.id)};

/// The first step is kept for emptying a list, which `set` does unless every value turns out to be nothing.
template <class... Values>
constexpr void lower_all(assignment* first, list<text>& owned, bool appends, const Values&... values) noexcept {
    [[maybe_unused]] assignment* step = first + 1;
    ((step = lower(step, owned, values)), ...);
    bool gives_something = sizeof...(Values) == 0;
    for (const assignment* each = first + 1; each != step; ++each)
        gives_something = gives_something || each->what != assignment::action::nothing;
    if (gives_something && !appends) first->what = assignment::action::clear;
}

constexpr bool accepts(const field_info& field, setter_shape call) noexcept {
    unsigned kinds = bit(given::nothing) | (field.type.can_be_unset ? bit(given::no_value) : 0U);
    const bool is_list = field.type.shape == shape::list;
    const shape scalar = is_list ? field.type.item : field.type.shape;
    if (is_list) kinds |= bit(given::list);
    if (scalar == shape::text || !field.choices.empty()) kinds |= bit(given::text);
    if (field.type.has_codec && field.type.codec->kind != given::other) {
        const codec& behaviour = *field.type.codec;
        kinds |= bit(given::text) | behaviour.also_takes;
        if (call.type_id == behaviour.type_id) kinds |= bit(behaviour.kind);
    } else if (scalar != shape::text) {
        kinds |= bit(given::integer) | bit(given::enumerator);
        if (scalar == shape::boolean || field.is_level) kinds |= bit(given::boolean);
    }
    return (call.kinds & ~kinds) == 0 && (is_list || (call.values == 1 && !call.appends));
}

constexpr text wrong_type_words(const field_info& field, setter_shape call) noexcept {
    constexpr std::string_view takes[] = {"true or false", "an integer", "text", "a list of text"};
    const std::string_view wanted =
        field.type.has_codec ? field.type.codec->noun : takes[static_cast<std::size_t>(field.type.shape)];
    if (field.type.shape != shape::list && (call.appends || call.values != 1))
        return format("{} is not a list: it takes {}. Use set, with one value.", {field.name, wanted});
    if ((call.kinds & bit(given::no_value)) != 0)
        return format("{} cannot be unset: it takes {}. Give it a value.", {field.name, wanted});
    constexpr const char* another = "a value of another type";
    constexpr const char* were[] = {
        "",           "a bool", "an integer", "text", "a list", "", another, another, "a floating-point number",
        "a duration", "a size", another};
    const unsigned kinds = call.kinds;
    std::size_t wrong = 0;
    for (call.kinds = kinds & 1U; accepts(field, call);) call.kinds = kinds & (1U << ++wrong);
    return format("{} takes {}, but was given {}. Convert the value first.", {field.name, wanted, were[wrong]});
}

template <const auto& Schema, std::size_t Position, setter_shape Shape>
struct wrong_type {
    static constexpr text words() noexcept { return wrong_type_words(Schema.fields.items[Position], Shape); }
};

/// The field that a setter is for. An unknown name or a wrong type fails the build.
template <const auto& Schema, name Name, setter_shape Shape>
consteval std::size_t checked_target() noexcept {
    constexpr std::size_t position = Schema.find(Name.view());
    if constexpr (position == not_found) {
        static_assert(no_mistake<unknown_field<schema_type<Schema>, Name>>);
        return not_found;
    } else if constexpr (!accepts(Schema.fields.items[position], Shape)) {
        static_assert(no_mistake<wrong_type<Schema, position, Shape>>);
        return not_found;
    } else {
        return position;
    }
}

} // namespace detail

/// Gives a field a value, or a list its values. A null pointer or an empty optional sets nothing.
template <name Name, class... Values>
[[nodiscard]] constexpr setter<Name, detail::shape_for<false, Values...>> set(const Values&... values) noexcept {
    setter<Name, detail::shape_for<false, Values...>> result;
    detail::lower_all(result.steps, result.owned, false, values...);
    return result;
}

/// Adds any number of values, or of ranges of values, to a list.
template <name Name, class... Values>
[[nodiscard]] constexpr setter<Name, detail::shape_for<true, Values...>> append(const Values&... values) noexcept {
    setter<Name, detail::shape_for<true, Values...>> result;
    detail::lower_all(result.steps, result.owned, true, values...);
    return result;
}

} // namespace preflight
