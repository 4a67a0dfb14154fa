#pragma once

#include <preflight/core/condition.hpp>
#include <preflight/schema/value.hpp>

namespace preflight {

/// How a value from one source meets the value that is already there.
enum class combine : std::uint8_t {
    replace,          ///< the later one wins; a list grows
    maximum,          ///< the larger one wins
    count,            ///< each appearance adds one, and takes no value
    if_unset,         ///< not even read, unless the field is still unset
    if_unset_in_code, ///< not even read, unless the program left the field unset; then the later source wins
    append,           ///< adds to a list
};

/// What a custom parser made of its input.
enum class parsed : std::uint8_t { value, ignored, invalid };

/// Reads a source's text into `out`. `input.found` is false for an option that was written without "=value".
using parser = parsed (*)(const halves& input, cell& out);

/// How one source is read. The default parses the text as the field's type and replaces the value.
struct reading {
    enum class method : std::uint8_t { by_type, constant, custom };

    combine policy = combine::replace;
    method how = method::by_type;
    std::uint8_t phase = 0;
    bool reads_empty = false;
    std::int32_t constant = 0;
    condition where{};
    parser parse = nullptr;
    const char* expected = "";

    constexpr reading() noexcept = default;
    constexpr reading(combine how_to_combine) noexcept : policy(how_to_combine) {}

    /// The source takes no value: its presence gives `value`.
    [[nodiscard]] constexpr reading gives(std::int32_t value) const noexcept {
        reading result = *this;
        result.how = method::constant;
        result.constant = value;
        return result;
    }
    /// `expectation` completes "It must be ..." when `function` finds the text invalid.
    [[nodiscard]] constexpr reading parsed_by(parser function, const char* expectation = "") const noexcept {
        reading result = *this;
        result.how = method::custom;
        result.parse = function;
        result.expected = expectation;
        return result;
    }
    /// The variable counts even when it is empty.
    [[nodiscard]] constexpr reading even_if_empty() const noexcept {
        reading result = *this;
        result.reads_empty = true;
        return result;
    }
    /// The variants that read this source, in place of those that have the field.
    [[nodiscard]] constexpr reading when(condition variants) const noexcept {
        reading result = *this;
        result.where = where && variants;
        return result;
    }
    /// For a pipeline that reads its sources in several passes.
    [[nodiscard]] constexpr reading in_phase(std::uint8_t number) const noexcept {
        reading result = *this;
        result.phase = number;
        return result;
    }
};

enum class channel : std::uint8_t {
    variable,   ///< an environment variable
    flag,       ///< -p or --port
    option,     ///< "-X key": a "key" or "key=value" behind another flag
    positional, ///< an argument that is not a flag
    fallback,   ///< no source at all: what a field becomes if reading leaves it unset
    custom,     ///< this and higher numbers are free for a program's own readers
};

/// One source of one field.
struct binding {
    std::string_view name{};
    preflight::channel channel = preflight::channel::variable;
    std::uint32_t field = 0;
    reading how{};
};

} // namespace preflight
