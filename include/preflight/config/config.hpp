#pragma once

#include <preflight/config/store.hpp>

namespace preflight {

namespace detail {

/// Defined with `nest`.
template <const auto& Schema, name Prefix>
struct part_of;

} // namespace detail

/// Every value of a schema, with its origin. It owns its text, and lives at run time or in one constant evaluation.
template <const auto& Schema>
class config {
    // Dependent on the caller, so that the default is looked up where a config is made and not where it is declared.
    template <class Caller>
    static constexpr variant default_facts =
        default_variant<typename detail::dependent<typename schema_type<Schema>::family, Caller>::type>::value;

public:
    static constexpr const auto& schema = Schema;

    template <class Caller = void>
    constexpr config() noexcept : values_(table_of<Schema>, default_facts<Caller>, defaults<Schema>.view()) {}
    template <std::size_t Count>
    constexpr config(const settings<Schema, Count>& given) noexcept
        : values_(table_of<Schema>, default_facts<settings<Schema, Count>>, given.view()) {}
    template <std::size_t Count>
    constexpr config(const settings<Schema, Count>& given, variant facts) noexcept
        : values_(table_of<Schema>, facts, given.view()) {}
    constexpr explicit config(store&& values) noexcept : values_(std::move(values)) {}

    template <name Name>
    [[nodiscard]] constexpr decltype(auto) get() const noexcept {
        constexpr std::size_t position = position_of<schema_type<Schema>, Name>;
        return read_as_declared<schema_type<Schema>, position>(values_[position]);
    }

    template <name Name>
    [[nodiscard]] constexpr const preflight::origin& origin() const noexcept {
        return values_[position_of<schema_type<Schema>, Name>].from;
    }

    /// A copy of the values nested under `Prefix`, with their origins, as a config of their own schema.
    template <name Prefix>
    [[nodiscard]] constexpr auto part() const noexcept {
        return detail::part_of<Schema, Prefix>::extract(values_);
    }

    template <name Name, setter_shape Shape>
    constexpr config& apply(const setter<Name, Shape>& change) noexcept {
        constexpr std::size_t position = detail::checked_target<Schema, Name, Shape>();
        if constexpr (position != not_found) {
            for (const assignment& step : detail::useful_steps({change.steps, Shape.steps}, values_.field(position))) {
                if constexpr (Schema.fields.items[position].type.is_plain_text())
                    values_.apply_plain(step, position, change.owned.view());
                else
                    values_.apply(step, position, change.owned.view());
            }
        }
        return *this;
    }

    template <name Name, class... Values>
    constexpr config& set(const Values&... values) noexcept {
        return apply(preflight::set<Name>(values...));
    }
    template <name Name, class... Values>
    constexpr config& append(const Values&... values) noexcept {
        return apply(preflight::append<Name>(values...));
    }

    /// By name, from text. A bad name or value changes nothing, and is reported by whatever checks this config next.
    constexpr config& set(std::string_view key, std::string_view value) noexcept {
        values_.assign(key, value, false);
        return *this;
    }
    constexpr config& set(std::string_view key, const char* value) noexcept {
        return value == nullptr ? *this : set(key, std::string_view(value));
    }
    constexpr config& append(std::string_view key, std::string_view value) noexcept {
        values_.assign(key, value, true);
        return *this;
    }
    constexpr config& append(std::string_view key, const char* value) noexcept {
        return value == nullptr ? *this : append(key, std::string_view(value));
    }

    template <name Rule>
    constexpr config& allow() noexcept {
        static_assert(no_mistake<detail::unknown_rule<Schema, Rule>>);
        values_.waive(Rule.view());
        return *this;
    }
    constexpr config& allow(std::string_view rule) noexcept {
        const text mistake = detail::unknown_rule_words(rules_of<Schema>, rule);
        if (mistake.empty())
            values_.waive(rule);
        else
            add_problem(values_.rejected(), severity::error, "unknown-rule", "{}", {mistake});
        return *this;
    }

    [[nodiscard]] constexpr const store& values() const noexcept { return values_; }
    constexpr store& values() noexcept { return values_; }

    /// Equal values, wherever they came from.
    friend constexpr bool operator==(const config& left, const config& right) noexcept {
        return left.values_ == right.values_;
    }

private:
    store values_;
};

/// `c.get<Name>()`, in a form that needs no `template` keyword in a generic lambda.
template <name Name, class Config>
    requires requires { &Config::template get<Name>; }
[[nodiscard]] constexpr decltype(auto) get(const Config& values) noexcept {
    return values.template get<Name>();
}

} // namespace preflight
