#pragma once

#include <preflight/cpython/model/read/bindings.hpp>

namespace preflight::cpython::detail {

enum class option_kind : std::uint8_t { unknown, flag, valued, help, version, to_look_up, lacks_value, end };

/// What the python command's options stand for. A letter that means the same in every target is its own index; long
/// flags, and letters that depend on the target, come after the letters and are found by name.
struct option_letters {
    static constexpr std::size_t flags = preflight::detail::count_channel(bindings, channel::flag);
    static constexpr std::size_t unknown = 0;
    static constexpr std::size_t end_of_options = 128;
    static constexpr std::size_t first_named = 129;

    struct meaning {
        option_kind kind = option_kind::unknown;
        std::uint8_t phases = 0; ///< one bit for each phase that reads it
        std::uint8_t first = 0;  ///< in `positions`
        std::uint8_t last = 0;
    };
    meaning of[first_named + flags]{};
    std::uint16_t positions[flags]{}; ///< in `bindings`
    std::size_t size = first_named;

    consteval explicit option_letters(const schema_table& table) {
        std::uint16_t all[flags]{};
        std::size_t count = 0;
        for (std::uint16_t i = 0; i < table.bindings.count; ++i) {
            const binding& bound = table.bindings[i];
            if (bound.channel != channel::flag) continue;
            all[count++] = i;
            if (bound.name.size() == 2 && (bound.how.where.required | bound.how.where.excluded) != 0)
                of[static_cast<std::size_t>(bound.name[1])].kind = option_kind::to_look_up;
        }
        bool is_placed[flags]{};
        std::uint8_t placed = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (is_placed[i]) continue;
            const binding& bound = table.bindings[all[i]];
            const bool has_value = takes_value(table.fields[bound.field], bound);
            const auto letter = static_cast<std::size_t>(bound.name[1]);
            meaning& flag = of[bound.name.size() == 2 && of[letter].kind != option_kind::to_look_up ? letter : size++];
            flag = {has_value ? option_kind::valued : option_kind::flag, 0, placed};
            for (std::size_t j = i; j < count; ++j) {
                const binding& other = table.bindings[all[j]];
                if (!same(other.name, bound.name) || takes_value(table.fields[other.field], other) != has_value)
                    continue;
                flag.phases |= static_cast<std::uint8_t>(1U << other.how.phase);
                positions[placed++] = all[j];
                is_placed[j] = true;
            }
            flag.last = placed;
        }
        of[std::size_t{'h'}].kind = of[std::size_t{'?'}].kind = option_kind::help;
        of[std::size_t{'V'}].kind = option_kind::version;
        of[std::size_t{'t'}].kind = option_kind::flag; // accepted, and means nothing
        of[std::size_t{'-'}].kind = option_kind::to_look_up;
        of[end_of_options].kind = option_kind::end;
    }
};

/// Splits the python command's arguments into options. Only a host that parses them instantiates it.
template <bool Parses>
class splitter {
public:
    std::size_t index = 1;   ///< of the next argument
    std::string_view word{}; ///< the argument that the option is in

    constexpr splitter(const list<text>& words, const target& meant_for) noexcept
        : words_(words.view()), target_(&meant_for) {}

    /// A flag that has got its value is a `flag` too.
    PREFLIGHT_INLINE constexpr option_kind next() noexcept {
        if (place_ == word.size()) {
            if (index >= words_.count) return option_kind::end;
            word = words_[index];
            const bool is_option = word.size() >= 2 && word[0] == '-';
            if (!is_option && !(target_->is_windows() && same(word, "/?"))) return option_kind::end;
            ++index;
            place_ = 1;
        }
        letter_ = static_cast<unsigned char>(word[place_++]);
        if (letter_ == 0 || letter_ > 127) return option_kind::unknown;
        option_kind kind = letters.of[letter_].kind;
        if (kind == option_kind::to_look_up) {
            const bool is_long = letter_ == '-';
            letter_ = look_up(word, place_, *target_);
            kind = letters.of[letter_].kind;
            // The letters of an unknown long flag are read on as short ones, as CPython's first look at them does.
            if (is_long && kind != option_kind::unknown) place_ = word.size();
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
        for (std::size_t i = flag.first; i < flag.last; ++i) {
            const binding& bound = bindings.first[letters.positions[i]];
            if (bound.how.phase == when &&
                !read_source(r.values(), bound, input, source::command_line, r.outcome.problems))
                return false;
        }
        return true;
    }

    /// The index of the option whose letter is just before `place`. A dash there begins a long flag.
    PREFLIGHT_COLD static constexpr std::size_t look_up(std::string_view argument, std::size_t place,
                                                        const target& meant_for) noexcept {
        const std::string_view rest = rest_from(argument, place - 1);
        const std::string_view name = rest[0] == '-' ? rest : first_part(rest, 1);
        if (same(name, "-")) return option_letters::end_of_options;
        if (same(argument, "--version")) return 'V';
        if (same(argument, "--help") || is_one_of(name, "-help-all -help-env -help-xoptions")) return 'h';
        for (std::size_t named = option_letters::first_named; named < letters.size; ++named) {
            for (std::size_t i = letters.of[named].first; i < letters.of[named].last; ++i) {
                const binding& bound = bindings.first[letters.positions[i]];
                if (same(rest_from(bound.name, 1), name) && bound.how.where.holds(meant_for)) return named;
            }
        }
        return option_letters::unknown;
    }

    rows<text> words_;
    std::size_t place_ = 0; ///< of the next letter in `word`
    std::size_t letter_ = 0;
    std::string_view value_; ///< of the last flag that took one
    const target* target_;
};

} // namespace preflight::cpython::detail
