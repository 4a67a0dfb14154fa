#pragma once

#include <preflight/config/store.hpp>
#include <preflight/core/environment.hpp>

// Applying one source of one field: the part that every reader shares.
namespace preflight {

/// Whether a binding would be read, given the value that its field has now.
constexpr bool is_open(const store& values, const binding& bound) noexcept {
    if (!bound.how.where.holds(values.facts())) return false;
    const cell& current = values[bound.field];
    if (bound.how.policy == combine::if_unset) return current.is_unset;
    return bound.how.policy != combine::if_unset_in_code || current.is_unset || current.from.kind > source::code;
}

/// Whether a flag is followed by a value.
constexpr bool takes_value(const store& values, const binding& bound) noexcept {
    if (bound.how.policy == combine::count || bound.how.how == reading::method::constant) return false;
    return bound.how.how == reading::method::custom || values.field(bound.field).type.shape != shape::boolean;
}

namespace detail {

PREFLIGHT_COLD constexpr void reject_input(const store& values, const binding& bound, std::string_view input,
                                           const origin& from, list<problem>& problems) noexcept {
    const field_info& field = values.field(bound.field);
    text advice = domain_advice(field, input);
    if (bound.how.how == reading::method::custom) advice = format("It must be {}.", {bound.how.expected});
    add_problem(problems, severity::error, "bad-value", "{} cannot be {}{}. {}",
                {field.name, show_input(field, input), origin_remark(from), advice});
}

constexpr parsed parse_input(const field_info& field, const reading& how, const halves& input, cell& out) noexcept {
    if (how.how == reading::method::custom) return how.parse(input, out);
    if (how.how == reading::method::constant || (!input.found && field.type.shape == shape::boolean)) {
        out.number = how.how == reading::method::constant ? how.constant : 1;
        return parsed::value;
    }
    return parse_value(field, input.after, out) && in_domain(field, out) ? parsed::value : parsed::invalid;
}

} // namespace detail

/// Combines `input.after` with the field's value, as the binding says. `input.found` is false if no value was written.
/// The origin's detail is `label`, a literal. False, with a problem added, if the input is invalid.
PREFLIGHT_OUTLINE constexpr bool read_source(store& values, const binding& bound, const halves& input, source kind,
                                             std::string_view label, list<problem>& problems) noexcept {
    if (!is_open(values, bound)) return true;
    const field_info& field = values.field(bound.field);
    cell& current = values[bound.field];
    if (bound.how.policy == combine::count && !input.found) {
        // Counting starts from the sentinel where there is one, as it does in C.
        if (field.type.number(current.number) < field.type.highest()) store_number(field, current, current.number + 1);
        values.mark_with_literal(bound.field, kind, label);
        return true;
    }
    const bool is_plain_item = bound.how.policy == combine::append && bound.how.how == reading::method::by_type &&
                               field.type.shape == shape::list && !field.is_bounded();
    if (is_plain_item) {
        current.items.emplace_back() = input.after;
        current.is_unset = false;
        values.mark_with_literal(bound.field, kind, label);
        return true;
    }
    cell incoming;
    const parsed outcome = detail::parse_input(field, bound.how, input, incoming);
    if (outcome == parsed::invalid)
        detail::reject_input(values, bound, input.after, {kind, text::borrow(label)}, problems);
    if (outcome != parsed::value) return outcome == parsed::ignored;

    if (incoming.is_unset) {
        store_unset(field, current);
    } else if (field.type.is_number()) {
        const bool is_larger =
            current.is_unset || field.type.number(current.number) < field.type.number(incoming.number);
        if (bound.how.policy == combine::maximum && !is_larger) return true;
        store_number(field, current, incoming.number);
    } else if (field.type.shape == shape::text) {
        current.string = std::move(incoming.string);
        current.is_unset = false;
    } else {
        // A repeated flag adds to its own values, but replaces those of an earlier layer.
        if (bound.how.policy != combine::append && current.from.kind != kind) {
            current.items.clear();
            current.is_replaced = true;
        }
        for (text& item : incoming.items) current.items.emplace_back() = std::move(item);
        current.is_unset = false;
    }
    values.mark_with_literal(bound.field, kind, label);
    return true;
}

/// Reads a variable's binding. An empty variable counts as missing.
template <environment_like Environment>
constexpr bool read_variable(store& values, const binding& bound, const Environment& variables,
                             list<problem>& problems) noexcept {
    if (!is_open(values, bound)) return true;
    const lookup entry = variables.variable(bound.name);
    if (!entry.found || (entry.value.empty() && !bound.how.reads_empty)) return true;
    return read_source(values, bound, {{}, entry.value, true}, source::environment, bound.name, problems);
}

/// Gives a field its fallback, if it is still unset.
constexpr void read_fallback(store& values, const binding& bound) noexcept {
    if (bound.channel != channel::fallback || !is_open(values, bound)) return;
    store_number(values.field(bound.field), values[bound.field], bound.how.constant);
    values[bound.field].from = {};
}

/// "importtime", of an option declared as "-X importtime".
constexpr std::string_view option_key(const binding& bound) noexcept { return cut(bound.name, ' ').after; }

/// The first "key" or "key=value" among `options` that has this key.
PREFLIGHT_OUTLINE constexpr std::size_t find_option(rows<text> options, std::string_view key) noexcept {
    for (std::size_t i = 0, size = key.size(); i < options.size(); ++i) {
        const text& option = options[i];
        const bool ends_there = option.size() == size || (option.size() > size && option[size] == '=');
        if (ends_there && starts_with(option, key)) return i;
    }
    return not_found;
}

} // namespace preflight
