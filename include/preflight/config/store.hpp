#pragma once

#include <preflight/config/domain.hpp>
#include <preflight/config/settings.hpp>

namespace preflight {

/// The values of one config with their origins, addressed by position. Passes and rules work on this.
class store {
public:
    PREFLIGHT_OUTLINE constexpr store(const schema_table& table, variant facts) noexcept
        : table_(&table), variant_(facts) {
        cells_.resize(table.fields.count);
        cell* next = cells_.begin();
        for (const field_info& field : table.fields) {
            next->is_unset = field.type.can_be_unset && !field.has_default;
            next->number = next->is_unset ? field.sentinel : field.default_number;
            if (!field.default_text.empty()) start(field, *next);
            ++next;
        }
    }
    constexpr store(const schema_table& table, variant facts, const assignments& initial) noexcept
        : store(table, facts) {
        for (const assignment& step : initial.steps) apply(step, step.field, initial.owned);
    }
    PREFLIGHT_OUTLINE constexpr store(const store&) noexcept = default;
    PREFLIGHT_OUTLINE constexpr store(store&&) noexcept = default;
    PREFLIGHT_OUTLINE constexpr store& operator=(const store&) noexcept = default;
    PREFLIGHT_OUTLINE constexpr store& operator=(store&&) noexcept = default;
    PREFLIGHT_OUTLINE constexpr ~store() {} // NOLINT(modernize-use-equals-default): GCC 12 drops the attribute

    [[nodiscard]] PREFLIGHT_INLINE constexpr const schema_table& table() const noexcept { return *table_; }
    /// Another table of the same fields.
    constexpr void use_table(const schema_table& table) noexcept { table_ = &table; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr variant facts() const noexcept { return variant_; }
    constexpr void set_facts(variant facts) noexcept { variant_ = facts; }
    [[nodiscard]] constexpr std::size_t size() const noexcept { return cells_.size(); }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const field_info& field(std::size_t index) const noexcept {
        return table_->fields.first[index];
    }
    /// Whether this variant has the field.
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool has(std::size_t index) const noexcept {
        return field(index).where.holds(variant_);
    }
    constexpr const cell& operator[](std::size_t index) const noexcept { return cells_[index]; }
    constexpr cell& operator[](std::size_t index) noexcept { return cells_[index]; }
    [[nodiscard]] constexpr text show(std::size_t index) const noexcept {
        return show_field(field(index), cells_[index]);
    }

    /// Values that could not be stored. They are reported with the next check.
    [[nodiscard]] constexpr const list<problem>& rejected() const noexcept { return rejected_; }
    constexpr list<problem>& rejected() noexcept { return rejected_; }
    [[nodiscard]] constexpr const list<text>& waivers() const noexcept { return waivers_; }
    [[nodiscard]] constexpr bool waives(std::string_view rule) const noexcept { return waivers_.contains(rule); }

    constexpr void waive(std::string_view rule) noexcept {
        if (!waives(rule)) waivers_.push_back(rule);
    }

    /// Notes who gave a field its value, and turns on the field's companion. `literal` is not copied.
    constexpr void mark_with_literal(std::size_t index, source kind, std::string_view literal) noexcept {
        cells_[index].from.become(kind, literal);
        if (field(index).companion != 0) imply(index);
    }
    PREFLIGHT_OUTLINE constexpr void mark(std::size_t index, source kind, text&& detail) noexcept {
        text kept = std::move(detail); // it may be the old detail itself
        mark_with_literal(index, kind, {});
        cells_[index].from.detail = std::move(kept);
    }

    /// Turns on the companion of a field that has one, unless somebody chose it.
    PREFLIGHT_COLD constexpr void imply(std::size_t index) noexcept {
        const std::size_t flag = companion_of(index);
        if (cells_[flag].from.is_chosen()) return;
        store_number(field(flag), cells_[flag], 1);
        cells_[flag].from.become(source::implied, field(index).name);
    }

    /// Whether a step has a value that is to be parsed, or that may be refused.
    [[nodiscard]] constexpr bool needs_parsing(const assignment& step, std::size_t index) const noexcept {
        using action = assignment::action;
        if (step.what == action::number) return field(index).type.has_codec || !field(index).holds(step.number);
        return (step.what == action::literal || step.what == action::owned) && !field(index).type.is_plain_text();
    }

    PREFLIGHT_OUTLINE constexpr void apply(const assignment& step, std::size_t index, rows<text> owned = {}) noexcept {
        if (!needs_parsing(step, index))
            apply_plain(step, index, owned);
        else if (step.where.holds(variant_) && parse_step(step, index, owned))
            mark_with_literal(index, step.kind, step.preset);
    }

    /// For a step that needs no parsing. A program that has no other does not compile the parsers.
    PREFLIGHT_OUTLINE constexpr void apply_plain(const assignment& step, std::size_t index,
                                                 rows<text> owned = {}) noexcept {
        using action = assignment::action;
        if (step.what == action::nothing || !step.where.holds(variant_)) return;
        if (step.what == action::allow) {
            waive(step.string);
            return;
        }
        if (step.what == action::number)
            store_number(field(index), cells_[index], step.number.bits());
        else
            apply_other(step, field(index), cells_[index], owned);
        mark_with_literal(index, step.kind, step.preset);
    }

    /// Sets a field by name from text, or adds to a list. A bad name or value goes to `rejected`.
    PREFLIGHT_COLD constexpr void assign(std::string_view key, std::string_view input, bool appends) noexcept {
        const std::size_t index = table_->find(key);
        if (index == not_found) {
            add_problem(rejected_, severity::error, "unknown-field", "{}", {table_->no_such_field(key)});
        } else if (appends && field(index).type.shape != shape::list) {
            add_problem(rejected_, severity::error, "bad-value", "{} is not a list, so {} cannot be appended. Set it.",
                        {key, show_input(field(index), input)});
        } else {
            assignment step;
            step.what = assignment::action::clear;
            if (!appends && field(index).type.shape == shape::list) apply(step, index);
            step.what = assignment::action::literal;
            step.string = input;
            apply(step, index);
        }
    }

    /// Marks a field as given at run time, for a check at compile time.
    constexpr void forget(std::size_t index) noexcept {
        if (index == not_found) return;
        cells_[index].is_unknown = true;
        if (cell& flag = cells_[companion_of(index)]; !flag.from.is_chosen()) flag.is_unknown = true;
    }

    /// Equal values, wherever they came from.
    friend constexpr bool operator==(const store& left, const store& right) noexcept {
        for (std::size_t i = 0; i < left.size(); ++i)
            if (!left[i].same_value(right[i])) return false;
        return true;
    }

private:
    constexpr void start(const field_info& declared, cell& value) noexcept {
        if (!declared.type.has_codec)
            value.string.refer_to(declared.default_text);
        else
            parse_default(declared, value);
    }

    /// The build has tried the default, unless its type can be parsed only at run time.
    PREFLIGHT_COLD constexpr void parse_default(const field_info& declared, cell& value) noexcept {
        const codec& behaviour = *declared.type.codec;
        if (behaviour.parse_default(declared, declared.default_text, value)) return;
        add_problem(rejected_, severity::error, "bad-value", "{} cannot be {}. It must be {}.",
                    {declared.name, show_input(declared, declared.default_text), behaviour.describe(declared)});
    }

    [[nodiscard]] PREFLIGHT_INLINE constexpr std::size_t companion_of(std::size_t index) const noexcept {
        return index + static_cast<std::size_t>(field(index).companion);
    }

    PREFLIGHT_COLD static constexpr void apply_other(const assignment& step, const field_info& declared, cell& value,
                                                     rows<text> owned) noexcept {
        using action = assignment::action;
        if (step.what == action::literal) {
            store_text(declared, value, step.string);
        } else if (step.what == action::owned) {
            for (std::size_t i = 0; i < step.count; ++i) store_text(declared, value, owned[step.first + i]);
        } else if (step.what == action::join) {
            text& path = declared.type.shape == shape::list ? value.items.back() : value.string;
            path += '/';
            path += step.string;
        } else {
            value.items.clear();
            value.is_replaced = true;
            value.is_unset = false;
            if (step.what == action::make_unset) store_unset(declared, value);
        }
    }

    PREFLIGHT_COLD constexpr bool parse_step(const assignment& step, std::size_t index, rows<text> owned) noexcept {
        using action = assignment::action;
        if (step.what == action::number && field(index).type.has_codec)
            return parse(index, field(index).type.codec->spell({step.number, step.string}));
        if (step.what == action::number) return reject(index, to_text(step.number));
        if (step.what == action::literal) return parse(index, step.string);
        for (std::size_t i = 0; i < step.count; ++i)
            if (!parse(index, owned[step.first + i])) return false;
        return true;
    }

    constexpr bool parse(std::size_t index, std::string_view input) noexcept {
        return parse_value(field(index), input, cells_[index]) || reject(index, input);
    }

    PREFLIGHT_COLD constexpr bool reject(std::size_t index, std::string_view input) noexcept {
        add_problem(rejected_, severity::error, "bad-value", "{} cannot be {}. {}",
                    {field(index).name, show_input(field(index), input), domain_advice(field(index), input)});
        return false;
    }

    const schema_table* table_;
    variant variant_;
    list<cell> cells_;
    list<problem> rejected_;
    list<text> waivers_;
};

} // namespace preflight
