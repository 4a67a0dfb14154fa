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
constexpr bool takes_value(const field_info& field, const binding& bound) noexcept {
    if (bound.how.policy == combine::count || bound.how.how == reading::method::constant) return false;
    return bound.how.how == reading::method::custom || field.type.shape != shape::boolean;
}

namespace detail {

PREFLIGHT_COLD constexpr void reject_input(const store& values, const binding& bound, std::string_view input,
                                           source kind, list<problem>& problems) noexcept {
    const field_info& field = values.field(bound.field);
    text advice = domain_advice(field, input);
    if (bound.how.how == reading::method::custom) advice = format("It must be {}.", {bound.how.expected});
    add_problem(problems, severity::error, "bad-value", "{} cannot be {}{}. {}",
                {field.name, show_input(field, input), origin_remark({kind, text::borrow(bound.name)}), advice});
}

/// Whether the source's presence is all that counts.
constexpr bool is_switch(const field_info& field, const reading& how, const halves& input) noexcept {
    if (how.how == reading::method::constant) return true;
    if (input.found) return false;
    return how.policy == combine::count || (how.how == reading::method::by_type && field.type.shape == shape::boolean);
}

constexpr std::int64_t switch_value(const reading& how) noexcept {
    return how.how == reading::method::constant ? how.constant : 1;
}

constexpr parsed parse_input(const field_info& field, const reading& how, const halves& input, cell& out) noexcept {
    if (how.how == reading::method::custom) return how.parse(input, out);
    if (is_switch(field, how, input)) {
        out.number = switch_value(how);
        return parsed::value;
    }
    return parse_value(field, input.after, out) && in_domain(field, out) ? parsed::value : parsed::invalid;
}

/// One source on its way into its field.
class intake {
public:
    constexpr intake(store& values, const binding& bound, source kind) noexcept
        : values_(&values), bound_(&bound), field_(&values.field(bound.field)), current_(&values[bound.field]),
          kind_(kind) {}

    PREFLIGHT_INLINE constexpr bool read(const halves& input, list<problem>& problems) const noexcept {
        const reading& how = bound_->how;
        const bool is_whole = field_->type.shape == (how.policy == combine::append ? shape::list : shape::text);
        if (field_->type.is_number() && is_switch(*field_, how, input)) {
            put_number(how.policy == combine::count ? counted() : switch_value(how));
        } else if (is_whole && how.how == reading::method::by_type && !field_->is_bounded()) {
            store_text(*field_, *current_, input.after);
            mark();
        } else {
            return parse(*values_, *bound_, input, kind_, problems);
        }
        return true;
    }

private:
    PREFLIGHT_OUTLINE static constexpr bool parse(store& values, const binding& bound, const halves& input, source kind,
                                                  list<problem>& problems) noexcept {
        const intake self(values, bound, kind);
        cell incoming;
        const parsed outcome = parse_input(*self.field_, bound.how, input, incoming);
        if (outcome == parsed::invalid)
            reject_input(values, bound, input.after, kind, problems);
        else if (outcome == parsed::value && self.field_->type.is_number() && !incoming.is_unset)
            self.put_number(incoming.number);
        else if (outcome == parsed::value)
            self.put_other(incoming);
        return outcome != parsed::invalid;
    }

    /// Counting starts from the sentinel where there is one, as it does in C.
    [[nodiscard]] constexpr std::int64_t counted() const noexcept {
        if (current_->number == field_->type.highest().bits()) return current_->number;
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(current_->number) + 1);
    }

    PREFLIGHT_INLINE constexpr void put_number(std::int64_t number) const noexcept {
        if (bound_->how.policy == combine::maximum && !current_->is_unset &&
            !(field_->type.number(current_->number) < field_->type.number(number)))
            return;
        store_number(*field_, *current_, number);
        mark();
    }

    constexpr void put_other(cell& incoming) const noexcept {
        current_->is_unset = false;
        if (incoming.is_unset) {
            store_unset(*field_, *current_);
        } else if (field_->type.shape == shape::text) {
            current_->string = std::move(incoming.string);
        } else {
            // A repeated flag adds to its own values, but replaces those of an earlier layer.
            if (bound_->how.policy != combine::append && current_->from.kind != kind_) {
                current_->items.clear();
                current_->is_replaced = true;
            }
            for (text& item : incoming.items) current_->items.emplace_back() = std::move(item);
        }
        mark();
    }

    PREFLIGHT_INLINE constexpr void mark() const noexcept {
        current_->from.become(kind_, bound_->name);
        if (field_->companion != 0) values_->imply(bound_->field);
    }

    store* values_;
    const binding* bound_;
    const field_info* field_;
    cell* current_;
    source kind_;
};

} // namespace detail

/// Combines `input.after` with the field's value, as the binding says. `input.found` is false if no value was written.
/// The origin refers to the binding's name. False, with a problem added, if the input is invalid.
PREFLIGHT_INLINE constexpr bool read_source(store& values, const binding& bound, const halves& input, source kind,
                                            list<problem>& problems) noexcept {
    return !is_open(values, bound) || detail::intake(values, bound, kind).read(input, problems);
}

/// Reads a variable's binding. An empty variable counts as missing.
template <environment_like Environment>
constexpr bool read_variable(store& values, const binding& bound, const Environment& variables,
                             list<problem>& problems) noexcept {
    if (!is_open(values, bound)) return true;
    const lookup entry = variables.variable(bound.name);
    if (!entry.found || (entry.value.empty() && !bound.how.reads_empty)) return true;
    return detail::intake(values, bound, source::environment).read({{}, entry.value, true}, problems);
}

/// Gives a field its fallback, if it is still unset.
constexpr void read_fallback(store& values, const binding& bound) noexcept {
    cell& current = values[bound.field];
    if (!current.is_unset || bound.channel != channel::fallback || !bound.how.where.holds(values.facts())) return;
    store_number(values.field(bound.field), current, bound.how.constant);
    current.from.become(source::default_value, {});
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
