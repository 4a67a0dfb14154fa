#pragma once

#include <preflight/cpython/model/read/bindings.hpp>

namespace preflight::cpython::detail {

enum class option_kind : std::uint8_t { unknown, flag, valued, help, version, long_form, lacks_value, end };

/// What each letter of the python command's options stands for. The letter 0 stands for the one long flag.
struct option_letters {
    struct meaning {
        option_kind kind = option_kind::unknown;
        std::uint8_t phases = 0; ///< one bit for each phase that reads it
        std::uint16_t count = 0;
        std::uint16_t positions[2]{}; ///< in `bindings`
    };
    meaning of[128]{};

    consteval explicit option_letters(const schema_table& table) {
        for (std::uint16_t i = 0; i < table.bindings.count; ++i) {
            const binding& bound = table.bindings[i];
            if (bound.channel != channel::flag) continue;
            meaning& letter = of[bound.name.size() == 2 ? static_cast<std::size_t>(bound.name[1]) : 0];
            letter.kind = takes_value(table.fields[bound.field], bound) ? option_kind::valued : option_kind::flag;
            letter.phases |= static_cast<std::uint8_t>(1U << bound.how.phase);
            letter.positions[letter.count++] = i;
        }
        of[std::size_t{'h'}].kind = of[std::size_t{'?'}].kind = option_kind::help;
        of[std::size_t{'V'}].kind = option_kind::version;
        of[std::size_t{'t'}].kind = option_kind::flag; // accepted, and means nothing
        of[std::size_t{'-'}].kind = option_kind::long_form;
    }
};

/// Splits the python command's arguments into options. Only a host that parses them instantiates it.
template <bool Parses>
class splitter {
public:
    std::size_t index = 1;   ///< of the next argument
    std::string_view word{}; ///< the argument that the option is in

    constexpr splitter(const list<text>& words, const target& meant_for) noexcept
        : words_(words.view()), is_windows_(meant_for.is_windows()) {}

    /// A flag that has got its value is a `flag` too.
    PREFLIGHT_INLINE constexpr option_kind next() noexcept {
        if (place_ == word.size()) {
            if (index >= words_.count) return option_kind::end;
            word = words_[index];
            const bool is_option = word.size() >= 2 && word[0] == '-';
            if (!is_option && !(is_windows_ && same(word, "/?"))) return option_kind::end;
            ++index;
            place_ = 1;
        }
        letter_ = static_cast<unsigned char>(word[place_++]);
        if (letter_ == 0 || letter_ > 127) return option_kind::unknown;
        option_kind kind = letters.of[letter_].kind;
        if (kind == option_kind::long_form) {
            letter_ = 0;
            kind = long_option(word, place_);
            // The letters of an unknown one are read on as short ones, as CPython's first look at them does.
            if (kind != option_kind::unknown) place_ = word.size();
        }
        if (kind != option_kind::valued) return kind;
        if (place_ == word.size() && index >= words_.count) return option_kind::lacks_value;
        value_ = place_ == word.size() ? words_[index++].view() : rest_from(word, place_);
        place_ = word.size();
        return option_kind::flag;
    }

    /// Whether the option ends the options, as -c and -m do.
    [[nodiscard]] constexpr bool names_program() const noexcept { return letter_ == 'c' || letter_ == 'm'; }

    /// Applies the flag's bindings of one phase.
    PREFLIGHT_INLINE constexpr bool apply(resolving& r, phase when) const noexcept {
        const option_letters::meaning& flag = letters.of[letter_];
        return (flag.phases & (1U << when)) == 0 || read_flag(r, flag, when, value_);
    }

private:
    static constexpr option_letters letters{Parses ? table_of<schema> : schema_table{}};

    PREFLIGHT_OUTLINE static constexpr bool read_flag(resolving& r, const option_letters::meaning& flag, phase when,
                                                      std::string_view value) noexcept {
        const halves input{{}, value, flag.kind == option_kind::valued};
        for (std::size_t i = 0; i < flag.count; ++i) {
            const binding& bound = bindings.first[flag.positions[i]];
            if (bound.how.phase == when &&
                !read_source(r.values(), bound, input, source::command_line, r.outcome.problems))
                return false;
        }
        return true;
    }

    /// `place` is that after the dash which stands where a letter should.
    PREFLIGHT_COLD static constexpr option_kind long_option(std::string_view argument, std::size_t place) noexcept {
        const std::string_view name = rest_from(argument, place);
        if (name.empty()) return option_kind::end;
        if (same(argument, "--version")) return option_kind::version;
        if (same(argument, "--help") || is_one_of(name, "help-all help-env help-xoptions")) return option_kind::help;
        const bool is_known = same(name, rest_from(bindings.first[letters.of[0].positions[0]].name, 2));
        return is_known ? letters.of[0].kind : option_kind::unknown;
    }

    rows<text> words_;
    std::size_t place_ = 0; ///< of the next letter in `word`
    std::size_t letter_ = 0;
    std::string_view value_; ///< of the last flag that took one
    bool is_windows_;
};

} // namespace preflight::cpython::detail
