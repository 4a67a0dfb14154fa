#pragma once

#include <preflight/cpython/model/read/bindings.hpp>

namespace preflight::cpython::detail {

/// Splits the python command's arguments into options.
class splitter {
public:
    enum class kind : std::uint8_t { end, flag, help, version, unknown, lacks_value };

    std::size_t index = 1;   ///< of the next argument
    std::size_t letter = 0;  ///< of a flag; 0 for the long one
    std::string_view word{}; ///< the argument that the option is in
    halves value{};

    constexpr splitter(const list<text>& words, const store& values) noexcept : words_(&words), values_(&values) {}

    PREFLIGHT_OUTLINE constexpr kind next() noexcept {
        value = {};
        if (rest_.empty()) {
            if (index >= words_->size()) return kind::end;
            word = (*words_)[index];
            const bool is_windows_help = with(on_windows).holds(values_->facts()) && same(word, "/?");
            if (!is_windows_help && (word.size() < 2 || word[0] != '-')) return kind::end;
            ++index;
            if (is_windows_help) return kind::help;
            if (word[1] == '-' && same(word, "--help")) return kind::help;
            if (word[1] == '-' && same(word, "--version")) return kind::version;
            rest_ = rest_from(word, 1);
        }
        letter = static_cast<unsigned char>(rest_[0]);
        rest_.remove_prefix(1);
        if (letter == '-') return next_long();
        if (letter == 'h' || letter == '?') return kind::help;
        if (letter == 'V') return kind::version;
        if (letter == 't') return kind::flag; // accepted, and means nothing
        if (letter == 0 || letter > 127 || sorted.by_letter[letter][0] == 0) return kind::unknown;
        return takes_value(*values_, first_binding()) ? take_value() : kind::flag;
    }

    /// Whether the option ends the options, as -c and -m do.
    [[nodiscard]] constexpr bool names_program() const noexcept { return letter == 'c' || letter == 'm'; }

    /// Applies the flag's bindings of one phase.
    PREFLIGHT_OUTLINE constexpr bool apply(resolving& r, phase when) const noexcept {
        for (const std::uint8_t slot : sorted.by_letter[letter]) {
            if (slot == 0) break;
            const binding& bound = bindings.first[slot - 1];
            if (bound.how.phase == when &&
                !read_source(r.values(), bound, value, source::command_line, bound.name, r.outcome.problems))
                return false;
        }
        return true;
    }

private:
    [[nodiscard]] constexpr const binding& first_binding() const noexcept {
        return bindings.first[sorted.by_letter[letter][0] - 1];
    }

    /// The letters of an unknown long option are read on as short ones, as CPython's first look at them does.
    PREFLIGHT_COLD constexpr kind next_long() noexcept {
        if (rest_.empty()) return kind::end;
        letter = 0;
        const bool is_help = is_one_of(rest_, "help-all help-env help-xoptions");
        if (!is_help && !same(rest_, rest_from(first_binding().name, 2))) return kind::unknown;
        rest_ = {};
        return is_help ? kind::help : take_value();
    }

    constexpr kind take_value() noexcept {
        if (rest_.empty() && index >= words_->size()) return kind::lacks_value;
        value = {{}, rest_.empty() ? (*words_)[index++].view() : rest_, true};
        rest_ = {};
        return kind::flag;
    }

    const list<text>* words_;
    const store* values_;
    std::string_view rest_;
};

} // namespace preflight::cpython::detail
