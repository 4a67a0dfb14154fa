#pragma once

#include <preflight/config/store.hpp>

namespace preflight {

/// A rule's window on a config. It notes what the rule reads: a finding that rests on a value which is not known yet
/// is dropped, and the rule runs again when it is.
class audit final : private placeholders {
public:
    constexpr audit(const store& values, list<problem>& problems) noexcept : values_(&values), problems_(&problems) {}

    constexpr void begin(const rule_info& rule) noexcept {
        rule_ = &rule;
        is_settled_ = true;
        next_question();
    }
    /// Forgets what was read, in a rule that judges several things one by one.
    constexpr void next_question() noexcept {
        doubtful_ = false;
        read_count_ = 0;
    }

    [[nodiscard]] PREFLIGHT_INLINE constexpr variant facts() const noexcept { return values_->facts(); }
    [[nodiscard]] constexpr const schema_table& table() const noexcept { return values_->table(); }
    [[nodiscard]] constexpr const rule_info& rule() const noexcept { return *rule_; }
    /// The whole config, with no note taken of what is read.
    constexpr const store& values() noexcept {
        is_settled_ = false;
        return *values_;
    }
    /// Everything that the rules have found so far.
    constexpr list<problem>& findings() noexcept { return *problems_; }
    /// Whether the rule has read only known values, one by one, and found nothing: it need not run again.
    [[nodiscard]] constexpr bool is_settled() const noexcept { return is_settled_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool is_doubtful() const noexcept { return doubtful_; }

    /// The field at a position in the rule's own schema.
    PREFLIGHT_OUTLINE constexpr const cell& operator[](std::size_t position) noexcept {
        const std::size_t index = rule_->first_field + position;
        bool is_new = read_count_ < most_named;
        for (std::size_t i = 0; i < read_count_; ++i) is_new = is_new && read_[i] != index;
        if (is_new) read_[read_count_++] = index;
        doubtful_ = doubtful_ || (*values_)[index].is_unknown;
        is_settled_ = is_settled_ && !doubtful_;
        return (*values_)[index];
    }

    /// The pattern is that of `format`; in it, `{port}` becomes "port = 22 (its origin)".
    PREFLIGHT_COLD constexpr void report(severity level, const char* pattern, format_arguments arguments) noexcept {
        is_settled_ = false;
        if (doubtful_ || values_->waives(rule_->name)) return;
        add_problem(*problems_, level, rule_->name, "{}", {format(pattern, arguments, this)});
    }
    PREFLIGHT_COLD constexpr void error(const char* pattern, format_arguments arguments = {}) noexcept {
        report(severity::error, pattern, arguments);
    }
    PREFLIGHT_COLD constexpr void warning(const char* pattern, format_arguments arguments = {}) noexcept {
        report(severity::warning, pattern, arguments);
    }

    /// The fields read so far, with their values and origins.
    [[nodiscard]] PREFLIGHT_COLD constexpr text evidence() const noexcept {
        text phrase;
        for (std::size_t i = 0; i < read_count_; ++i) add_to_phrase(phrase, values_->show(read_[i]));
        return phrase;
    }

private:
    static constexpr std::size_t most_named = 8;

    PREFLIGHT_COLD constexpr bool expand(std::string_view key, text& out) const noexcept override {
        const std::size_t index = values_->table().find(key);
        if (index != not_found) out += values_->show(index);
        return index != not_found;
    }

    const store* values_;
    list<problem>* problems_;
    const rule_info* rule_ = nullptr;
    std::size_t read_[most_named]{};
    std::size_t read_count_ = 0;
    bool doubtful_ = false;
    bool is_settled_ = true;
};

/// What a predicate is given in place of a config: `pf::get<"port">(c)` works on it.
template <class Schema>
struct audited {
    audit* window;

    template <name Name>
    [[nodiscard]] constexpr decltype(auto) get() const noexcept {
        constexpr std::size_t position = position_of<Schema, Name>;
        return read_as_declared<Schema, position, true>((*window)[position]);
    }
    template <name Name>
    [[nodiscard]] constexpr const preflight::origin& origin() const noexcept {
        return (*window)[position_of<Schema, Name>].from;
    }
};

template <class T>
concept stateless = std::is_empty_v<T> && requires { T{}; };

template <stateless Predicate, severity Level = severity::error>
struct predicate_rule {
    static constexpr detail::item_layout layout{nullptr, 0, 1};
    std::string_view rule_name;
    const char* message;

    /// A failure is a doubt: it is reported and stops nothing.
    [[nodiscard]] constexpr predicate_rule<Predicate, severity::warning> warns() const noexcept {
        return {rule_name, message};
    }

    template <class Schema>
    [[nodiscard]] constexpr rule_info lower() const noexcept {
        return {rule_name, &run<Schema>, message};
    }

private:
    template <class Schema>
    static constexpr void run(audit& window) {
        if (Predicate{}(audited<Schema>{&window})) return;
        const text evidence = window.evidence();
        window.report(Level, "{}{}{}", {evidence, evidence.empty() ? "" : ": ", window.rule().message});
    }
};

/// A condition that every config must meet. The message follows the fields that the predicate read.
template <name Name, stateless Predicate>
[[nodiscard]] constexpr predicate_rule<Predicate> rule(Predicate /*holds*/, const char* message) noexcept {
    return {Name.view(), message};
}

/// A rule that words its own findings.
template <name Name>
[[nodiscard]] constexpr rule_info rule(void (*inspect)(audit&)) noexcept {
    return {Name.view(), inspect};
}

/// Names rules, separated by spaces, that a later pass applies, so that `allow` accepts them.
[[nodiscard]] constexpr rule_info later_rules(std::string_view names) noexcept {
    return {names, [](audit& /*window*/) {}};
}

} // namespace preflight
