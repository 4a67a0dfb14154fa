#pragma once

#include <preflight/core/result.hpp>
#include <preflight/read/sources.hpp>
#include <preflight/read/words.hpp>

namespace preflight {

/// Reads a GNU-style command line: `--name value`, `--name=value`, `--no-name`, `-p 80`, `-p80` and `-vvq`.
class argument_reader {
public:
    constexpr argument_reader(const arguments& words, store& values, failure& outcome) noexcept
        : words_(&words), values_(&values), outcome_(&outcome) {}

    constexpr void read() noexcept {
        bool flags_ended = false;
        while (next_ < words_->size()) {
            const std::string_view word = (*words_)[next_++];
            if (flags_ended || word.size() < 2 || word[0] != '-')
                misuse("unexpected-argument", "The argument {q} was not expected. See --help.", {word});
            else if (same(word, "--"))
                flags_ended = true;
            else if (word[1] == '-')
                read_long(word);
            else
                read_cluster(word);
        }
    }

    [[nodiscard]] constexpr bool wants_help() const noexcept { return wants_help_; }

private:
    [[nodiscard]] constexpr std::size_t find(std::string_view flag) const noexcept {
        const rows<binding> bindings = values_->table().bindings;
        for (std::size_t i = 0; i < bindings.count; ++i) {
            const binding& bound = bindings[i];
            if (bound.channel == channel::flag && same(bound.name, flag) && bound.how.where.holds(values_->facts()))
                return i;
        }
        return not_found;
    }
    [[nodiscard]] constexpr const binding& at(std::size_t index) const noexcept {
        return values_->table().bindings[index];
    }

    constexpr void read_long(std::string_view word) noexcept {
        const halves parts = cut(word, '=');
        if (const std::size_t index = find(parts.before); index != not_found) {
            take(at(index), parts);
            return;
        }
        const std::size_t negated = starts_with(word, "--no-") ? find(concat({"--", rest_from(word, 5)})) : not_found;
        if (negated != not_found && values_->field(at(negated).field).type.shape == shape::boolean &&
            at(negated).how.how == reading::method::by_type)
            take(at(negated), {{}, "false", true});
        else
            unknown(parts.before);
    }

    constexpr void read_cluster(std::string_view word) noexcept {
        for (std::size_t i = 1; i < word.size(); ++i) {
            const char flag[] = {'-', word[i]};
            const std::size_t index = find({flag, 2});
            if (index == not_found) {
                unknown({flag, 2});
                return;
            }
            const bool ends_cluster = takes_value(*values_, at(index));
            take(at(index), {{}, rest_from(word, i + 1), ends_cluster && i + 1 < word.size()});
            if (ends_cluster) return;
        }
    }

    constexpr void take(const binding& bound, halves input) noexcept {
        if (input.found && bound.how.how == reading::method::constant) {
            misuse("unexpected-value", "The flag {} takes no value. Remove {q}.", {bound.name, input.after});
            return;
        }
        if (!input.found && takes_value(*values_, bound)) {
            if (next_ == words_->size()) {
                misuse("missing-value", "The flag {} needs a value after it.", {bound.name});
                return;
            }
            input = {{}, (*words_)[next_++], true};
        }
        if (!read_source(*values_, bound, input, source::command_line, bound.name, outcome_->problems)) mark_misuse();
    }

    PREFLIGHT_COLD constexpr void unknown(std::string_view flag) noexcept {
        if (is_one_of(flag, "-h --help")) {
            wants_help_ = true;
            return;
        }
        suggestion nearest(flag);
        for (const binding& bound : values_->table().bindings)
            if (bound.channel == channel::flag && bound.name.size() > 2) nearest.consider(bound.name);
        misuse("unknown-flag", "There is no flag {q}.{}", {flag, nearest.sentence()});
    }

    PREFLIGHT_COLD constexpr void misuse(std::string_view rule, std::string_view pattern,
                                         format_arguments details) noexcept {
        add_problem(outcome_->problems, severity::error, rule, pattern, details);
        mark_misuse();
    }
    constexpr void mark_misuse() noexcept {
        outcome_->exit_code = 2;
        outcome_->is_exit = true;
    }

    const arguments* words_;
    store* values_;
    failure* outcome_;
    std::size_t next_ = 1;
    bool wants_help_ = false;
};

} // namespace preflight
