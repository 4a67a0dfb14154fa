#pragma once

#include <preflight/config/config.hpp>
#include <preflight/read/loading.hpp>
#include <preflight/read/words.hpp>
#include <preflight/schema/naming.hpp>

namespace preflight {

/// Whether "--no-name" undoes a flag.
constexpr bool is_negatable(const store& values, const binding& bound) noexcept {
    if (!detail::is_long_flag(bound) || bound.how.how != reading::method::by_type) return false;
    return bound.how.policy == combine::count || values.field(bound.field).type.shape == shape::boolean;
}

/// Reads a GNU-style command line: `--name value`, `--name=value`, `--no-name`, `-p 80`, `-p80`, `-vvq` and operands.
class argument_reader {
public:
    /// `flags` leads from a flag to its first binding.
    constexpr argument_reader(const arguments& words, store& values, name_index flags, bool has_version,
                              loading& state) noexcept
        : words_(&words), values_(&values), state_(&state), bindings_(values.table().bindings), flags_(flags),
          has_version_(has_version) {}

    constexpr void read() noexcept {
        state_->has_command_line = true;
        if (words_->size() != 0) state_->program = (*words_)[0];
        bool flags_ended = false;
        while (next_ < words_->size()) {
            const std::string_view word = (*words_)[next_++];
            if (flags_ended || !is_flag(word))
                read_operand(word);
            else if (word[1] != '-')
                read_cluster(word);
            else if (word.size() > 2)
                read_long(word);
            else
                flags_ended = true;
        }
    }

private:
    /// "-5" and "-.5" are numbers, unless the program has such a flag.
    [[nodiscard]] constexpr bool is_flag(std::string_view word) const noexcept {
        if (word.size() < 2 || word[0] != '-') return false;
        return (!is_digit(word[1]) && word[1] != '.') || find(first_part(word, 2)) != not_found;
    }

    [[nodiscard]] constexpr std::size_t find(std::string_view flag) const noexcept {
        for (std::size_t i = flags_.buckets[flags_.probe(flag)].position; i < bindings_.count;) {
            if (bindings_[i].how.where.holds(values_->facts())) return i;
            // Another variant may give the flag another meaning.
            for (++i; i < bindings_.count && !(bindings_[i].channel == channel::flag && same(bindings_[i].name, flag));)
                ++i;
        }
        return not_found;
    }

    constexpr void read_long(std::string_view word) noexcept {
        const halves parts = cut(word, '=');
        if (const std::size_t index = find(parts.before); index != not_found)
            take(bindings_[index], parts);
        else
            read_other_long(parts);
    }

    PREFLIGHT_COLD constexpr void read_other_long(const halves& parts) noexcept {
        const std::string_view flag = parts.before;
        const std::size_t index = starts_with(flag, "--no-") ? find(concat({"--", rest_from(flag, 5)})) : not_found;
        if (index == not_found || !is_negatable(*values_, bindings_[index])) {
            unknown(flag, !parts.found);
        } else if (parts.found) {
            refuse_value(flag);
        } else if (const binding& bound = bindings_[index]; is_open(*values_, bound)) {
            store_number(values_->field(bound.field), (*values_)[bound.field], 0);
            values_->mark(bound.field, source::command_line, flag);
        }
    }

    constexpr void read_cluster(std::string_view word) noexcept {
        for (std::size_t i = 1; i < word.size(); ++i) {
            const char flag[] = {'-', word[i]};
            const std::size_t index = find({flag, 2});
            if (index == not_found) {
                // "-port=1" was meant as a long flag.
                const std::string_view whole = cut(word, '=').before;
                const bool is_long = find(concat({"-", whole})) != not_found;
                unknown(is_long ? whole : std::string_view(flag, 2),
                        i + 1 == word.size() || (is_long && whole.size() == word.size()));
                return;
            }
            const bool ends_cluster = takes_value(values_->field(bindings_[index].field), bindings_[index]);
            take(bindings_[index], {{}, rest_from(word, i + 1), ends_cluster && i + 1 < word.size()});
            if (ends_cluster) return;
        }
    }

    constexpr void read_operand(std::string_view word) noexcept {
        while (operand_ < bindings_.count && (bindings_[operand_].channel != channel::positional ||
                                              !bindings_[operand_].how.where.holds(values_->facts())))
            ++operand_;
        if (operand_ == bindings_.count) {
            unexpected(word);
            return;
        }
        const binding& bound = bindings_[operand_];
        if (values_->field(bound.field).type.shape != shape::list) ++operand_;
        take(bound, {{}, word, true});
    }

    constexpr void take(const binding& bound, halves input) noexcept {
        if (input.found && bound.how.how == reading::method::constant) {
            refuse_value(bound.name);
            return;
        }
        if (!input.found && takes_value(values_->field(bound.field), bound)) {
            if (next_ == words_->size() || names_secret((*words_)[next_])) {
                misuse("missing-value", "The flag {} needs a value after it.", {bound.name});
                values_->forget(bound.field);
                return;
            }
            input = {{}, (*words_)[next_++], true};
        }
        if (replace_in_place(bound, input)) return;
        if (read_source(*values_, bound, input, source::command_line, state_->outcome.problems)) return;
        values_->forget(bound.field);
        state_->mark_misuse();
    }

    /// The usual case of `read_source`, without its copy. A value that is refused may stay, since loading then fails.
    constexpr bool replace_in_place(const binding& bound, const halves& input) noexcept {
        const field_info& field = values_->field(bound.field);
        cell& value = (*values_)[bound.field];
        if (bound.how.policy != combine::replace || bound.how.how != reading::method::by_type ||
            field.type.shape == shape::list)
            return false;
        if (!input.found)
            store_number(field, value, 1);
        else if (!parse_value(field, input.after, value) || (field.is_bounded() && !in_domain(field, value)))
            return false;
        values_->mark_with_literal(bound.field, source::command_line, bound.name);
        return true;
    }

    /// Taken as another flag's value, a secret would be shown.
    [[nodiscard]] constexpr bool names_secret(std::string_view word) const noexcept {
        if (word.size() < 2 || word[0] != '-') return false;
        const std::size_t index = find(word[1] == '-' ? cut(word, '=').before : first_part(word, 2));
        return index != not_found && values_->field(bindings_[index].field).is_secret;
    }

    PREFLIGHT_COLD constexpr void unknown(std::string_view flag, bool may_have_value) noexcept {
        const bool is_version = has_version_ && same(flag, "--version");
        if (is_version || is_one_of(flag, "-h --help")) {
            if (state_->wanted == loading::request::none)
                state_->wanted = is_version ? loading::request::version : loading::request::help;
            return;
        }
        suggestion nearest(flag);
        for (const binding& bound : bindings_)
            if (detail::is_long_flag(bound)) nearest.consider(bound.name);
        nearest.consider("--help");
        if (has_version_) nearest.consider("--version");
        text advice = nearest.sentence();
        if (advice.empty() || flag.size() == 2) advice = " See --help.";
        misuse("unknown-flag", "There is no flag {q}.{}", {flag, advice});
        // What follows is likely its value, and no second mistake.
        if (may_have_value && next_ < words_->size() && !is_flag((*words_)[next_])) ++next_;
    }

    PREFLIGHT_COLD constexpr void unexpected(std::string_view word) noexcept {
        if (values_->table().has_secrets())
            misuse("unexpected-argument", "Argument {} was not expected. See --help.", {to_text(next_ - 1)});
        else
            misuse("unexpected-argument", "The argument {q} was not expected. See --help.", {word});
    }

    PREFLIGHT_COLD constexpr void refuse_value(std::string_view flag) noexcept {
        misuse("unexpected-value", "The flag {} takes no value. Remove the = and what follows it.", {flag});
    }

    PREFLIGHT_COLD constexpr void misuse(std::string_view rule, std::string_view pattern,
                                         format_arguments details) noexcept {
        add_problem(state_->outcome.problems, severity::error, rule, pattern, details);
        state_->mark_misuse();
    }

    const arguments* words_;
    store* values_;
    loading* state_;
    rows<binding> bindings_;
    name_index flags_;
    std::size_t next_ = 1;
    std::size_t operand_ = 0;
    bool has_version_;
};

namespace detail {

template <const auto& Schema>
inline constexpr auto flags_of = [] {
    constexpr rows<binding> bindings = table_of<Schema>.bindings;
    name_slots<2 * count_channel(bindings, channel::flag)> flags; // with room, for short probes
    for (std::size_t i = 0; i < bindings.count; ++i)
        if (bindings.first[i].channel == channel::flag) flags.add(bindings.first[i].name, i);
    return flags;
}();

template <const auto& Schema>
struct unreachable_operand {
    static constexpr text words() noexcept {
        std::string_view greedy;
        for (const binding& bound : table_of<Schema>.bindings) {
            if (bound.channel != channel::positional) continue;
            const field_info& field = table_of<Schema>.fields[bound.field];
            if (!greedy.empty())
                return format("The list {} takes every argument, which leaves none for {}. Declare the list last.",
                              {greedy, field.name});
            if (field.type.shape == shape::list) greedy = field.name;
        }
        return {};
    }
};

} // namespace detail

template <>
struct layer_traits<arguments> {
    static constexpr void forget(store& values) noexcept {
        detail::forget_channel(values, channel::flag);
        detail::forget_channel(values, channel::positional);
    }
    template <const auto& Schema>
    static constexpr void read(const arguments& words, config<Schema>& values, loading& state) noexcept {
        static_assert(no_mistake<detail::name_collision<Schema, channel::flag>> &&
                      no_mistake<detail::unreachable_operand<Schema>>);
        constexpr bool has_version = !Schema.program.version.empty();
        argument_reader(words, values.values(), detail::flags_of<Schema>.index(), has_version, state).read();
    }
};

} // namespace preflight
