#pragma once

#include <preflight/config/assignment.hpp>

namespace preflight {

/// Rules that every schema has.
inline constexpr std::string_view built_in_rules = "out-of-range unavailable-field";

namespace detail {

constexpr text unknown_rule_words(rows<rule_info> rules, std::string_view written) noexcept {
    if (is_one_of(written, built_in_rules)) return {};
    for (const rule_info& rule : rules)
        if (is_one_of(written, rule.name)) return {};
    suggestion nearest(written);
    for (pieces word(built_in_rules, ' '); word.next();) nearest.consider(*word);
    for (const rule_info& rule : rules)
        for (pieces word(rule.name, ' '); word.next();) nearest.consider(*word);
    return format("There is no rule named {}.{}", {printable(first_part(written, 100)), nearest.sentence()});
}

template <const auto& Schema, name Rule>
struct unknown_rule {
    static constexpr text words() noexcept { return unknown_rule_words(Schema.rules.view(), Rule.view()); }
};

/// The steps of a setter that are worth keeping: only a list needs emptying first.
constexpr rows<assignment> useful_steps(rows<assignment> steps, const field_info& field) noexcept {
    return field.type.shape == shape::list ? steps : rows<assignment>{steps.first + 1, steps.count - 1};
}

constexpr std::size_t count_useful_steps(rows<field_declaration> fields, std::size_t position,
                                         std::size_t steps) noexcept {
    return position == not_found ? 0 : steps - (fields[position].type.shape == shape::list ? 0 : 1);
}

constexpr assignment* copy_steps(assignment* out, list<text>& owned, assignments from, rows<field_info> fields,
                                 std::size_t position) noexcept {
    if (position == not_found) return out;
    const field_info& field = fields[position];
    for (const assignment& step : useful_steps(from.steps, field)) {
        const bool narrows =
            step.what == assignment::action::number && !field.type.has_codec && !field.holds(step.number);
        if (std::is_constant_evaluated() && narrows) mistake::the_value_does_not_fit_the_type_of_this_field();
        *out = step;
        out->first += static_cast<std::uint32_t>(owned.size());
        out++->field = static_cast<std::uint32_t>(position);
    }
    for (const text& value : from.owned) owned.push_back(value);
    return out;
}

} // namespace detail

/// A literal list of assignments on a schema's defaults. It is what a constexpr variable holds; `config` has the
/// values.
template <const auto& Schema, std::size_t Count>
struct settings {
    static constexpr const auto& schema = Schema;
    fixed_list<assignment, Count> steps{};
    list<text> owned{};

    [[nodiscard]] constexpr assignments view() const noexcept { return {steps.view(), owned.view()}; }

    /// These settings, then the assignments given.
    template <name... Names, setter_shape... Shapes>
    [[nodiscard]] constexpr auto with(const setter<Names, Shapes>&... changes) const noexcept {
        constexpr std::size_t positions[] = {not_found, detail::checked_target<Schema, Names, Shapes>()...};
        constexpr std::size_t added = [&] {
            constexpr std::size_t counts[] = {0, Shapes.steps...};
            std::size_t sum = 0;
            for (std::size_t i = 0; i <= sizeof...(Names); ++i)
                sum += detail::count_useful_steps(Schema.fields.view(), positions[i], counts[i]);
            return sum;
        }();
        const assignments given_steps[] = {{}, changes.view()...};
        settings<Schema, Count + added> next;
        assignment* out = copy_to(next.steps.items, next.owned);
        for (std::size_t i = 0; i <= sizeof...(Names); ++i)
            out = detail::copy_steps(out, next.owned, given_steps[i], table_of<Schema>.fields, positions[i]);
        return next;
    }

    /// Waives a rule.
    template <name Rule>
    [[nodiscard]] constexpr settings<Schema, Count + 1> allow() const noexcept {
        static_assert(no_mistake<detail::unknown_rule<Schema, Rule>>);
        settings<Schema, Count + 1> next;
        assignment* out = copy_to(next.steps.items, next.owned);
        out->what = assignment::action::allow;
        out->string = Rule.view();
        return next;
    }

private:
    constexpr assignment* copy_to(assignment* out, list<text>& owned_copy) const noexcept {
        owned_copy.append(owned);
        for (const assignment& step : steps) *out++ = step;
        return out;
    }
};

namespace detail {

constexpr std::size_t count_start_steps(rows<nested_start> starts) noexcept {
    std::size_t count = 0;
    for (const nested_start& start : starts) count += start.count;
    return count;
}

template <const auto& Schema>
inline constexpr std::size_t start_steps = count_start_steps(Schema.starts.view());

template <const auto& Schema>
constexpr settings<Schema, start_steps<Schema>> nested_presets() noexcept {
    settings<Schema, start_steps<Schema>> result;
    assignment* out = result.steps.items;
    for (const nested_start& start : Schema.starts) {
        for (std::size_t i = 0; i < start.count; ++i, ++out) {
            *out = start.steps[i];
            out->field += static_cast<std::uint32_t>(start.first_field);
        }
    }
    return result;
}

} // namespace detail

/// Every field has its declared default, and every nested schema the preset that it was nested with.
template <const auto& Schema>
inline constexpr settings<Schema, detail::start_steps<Schema>> defaults = detail::nested_presets<Schema>();

namespace detail {

constexpr void name_steps(assignment* step, std::size_t count, source kind, std::string_view preset) noexcept {
    for (; count > 0; --count, ++step) {
        if (step->kind != source::code) continue;
        step->kind = kind;
        step->preset = preset;
    }
}

} // namespace detail

/// Names the assignments made since the last preset, so that origins and messages can point at them.
template <name Name, const auto& Schema, std::size_t Count>
[[nodiscard]] constexpr settings<Schema, Count> preset(settings<Schema, Count> base) noexcept {
    detail::name_steps(base.steps.items, Count, source::preset, Name.view());
    return base;
}

/// A preset whose values count as defaults: rules do not take them for anybody's choice.
template <name Name, const auto& Schema, std::size_t Count>
[[nodiscard]] constexpr settings<Schema, Count> baseline(settings<Schema, Count> base) noexcept {
    detail::name_steps(base.steps.items, Count, source::baseline, Name.view());
    return base;
}

} // namespace preflight
