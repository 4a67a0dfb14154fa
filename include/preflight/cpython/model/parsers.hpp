#pragma once

#include <preflight/schema/binding.hpp>

// How CPython reads the text of its variables and -X options. Each has a grammar of its own.
namespace preflight::cpython::parse {

/// A C `int` as strtol reads it: leading space is skipped, and the empty text is zero.
PREFLIGHT_OUTLINE constexpr bool c_int(std::string_view input, std::int64_t& out) noexcept {
    integer number;
    if (!input.empty() && (is_space(input.back()) || !parse_integer(trim(input), number))) return false;
    if (number < INT32_MIN || integer(INT32_MAX) < number) return false;
    out = number.bits();
    return true;
}

constexpr parsed valid_if(bool is_valid) noexcept { return is_valid ? parsed::value : parsed::invalid; }

/// A number, where anything else counts as 1.
constexpr parsed level(halves input, cell& out) noexcept {
    if (!c_int(input.after, out.number) || out.number < 0) out.number = 1;
    return parsed::value;
}

constexpr parsed on_unless_zero(halves input, cell& out) noexcept {
    level(input, out);
    out.number = out.number != 0 ? 1 : 0;
    return parsed::value;
}

/// Gives `Value`, unless the text is zero.
template <int Value>
constexpr parsed switch_to(halves input, cell& out) noexcept {
    level(input, out);
    const bool is_zero = out.number == 0;
    out.number = Value;
    return is_zero ? parsed::ignored : parsed::value;
}

/// Gives `Value` if the text is a number other than zero.
template <int Value>
constexpr parsed number_selects(halves input, cell& out) noexcept {
    const bool selects = c_int(input.after, out.number) && out.number != 0;
    out.number = Value;
    return selects ? parsed::value : parsed::ignored;
}

constexpr parsed zero_or_one(halves input, cell& out) noexcept {
    return valid_if(input.found && c_int(input.after, out.number) && (out.number == 0 || out.number == 1));
}

PREFLIGHT_OUTLINE constexpr parsed position_in(std::string_view words, std::string_view input, cell& out) noexcept {
    const std::size_t index = find_word(words, input);
    out.number = static_cast<std::int64_t>(index);
    return valid_if(index != not_found);
}

constexpr parsed exactly_zero_or_one(halves input, cell& out) noexcept { return position_in("0 1", input.after, out); }
constexpr parsed exactly_one(halves input, cell& /*out*/) noexcept {
    return same(input.after, "1") ? parsed::ignored : parsed::invalid;
}
constexpr parsed utf8_mode(halves input, cell& out) noexcept {
    return position_in("0 1", input.found ? input.after : "1", out);
}
constexpr parsed on_or_off(halves input, cell& out) noexcept {
    return position_in("off on", input.after.empty() ? "on" : input.after, out);
}
constexpr parsed lazy_imports(halves input, cell& out) noexcept {
    out.is_unset = same(input.after, "normal");
    return position_in("normal all", input.after, out);
}

inline constexpr std::string_view allocator_names =
    "not_set default debug malloc malloc_debug pymalloc pymalloc_debug mimalloc mimalloc_debug";

/// `Allowed` has one bit for each allocator that the build offers.
template <unsigned Allowed>
constexpr parsed allocator(halves input, cell& out) noexcept {
    return valid_if(position_in(allocator_names, input.after, out) == parsed::value &&
                    (Allowed & (1U << static_cast<unsigned>(out.number))) != 0);
}

constexpr parsed coerce_c_locale(halves input, cell& out) noexcept {
    out.number = same(input.after, "0") ? 0 : 1;
    return same(input.after, "warn") ? parsed::ignored : parsed::value;
}
constexpr parsed coerce_c_locale_warn(halves input, cell& out) noexcept {
    out.number = 1;
    return same(input.after, "warn") ? parsed::value : parsed::ignored;
}

/// The seed of PYTHONHASHSEED, as strtoul reads it; -1 if it is none.
PREFLIGHT_COLD constexpr std::int64_t seed(std::string_view input) noexcept {
    integer number;
    if (input.empty() || is_space(input.back()) || !parse_integer(trim(input), number)) return -1;
    return static_cast<std::uint64_t>(number.bits()) > UINT32_MAX ? -1 : number.bits();
}
constexpr parsed use_hash_seed(halves input, cell& out) noexcept {
    out.number = same(input.after, "random") ? 0 : 1;
    return valid_if(out.number == 0 || seed(input.after) >= 0);
}

constexpr parsed frames(halves input, cell& out) noexcept {
    out.number = 1;
    return valid_if(!input.found || (c_int(input.after, out.number) && out.number >= 0));
}
constexpr parsed import_time(halves input, cell& out) noexcept {
    if (input.after.empty() || !c_int(input.after, out.number)) out.number = 1;
    return valid_if(out.number >= 0 && out.number <= 2);
}
constexpr parsed digit_limit(halves input, cell& out) noexcept {
    return valid_if(input.found && c_int(input.after, out.number) && (out.number == 0 || out.number >= 640));
}
constexpr parsed cpu_count(halves input, cell& out) noexcept {
    out.is_unset = same(input.after, "default");
    return valid_if(out.is_unset || (c_int(input.after, out.number) && out.number >= 1));
}

constexpr parsed text_or_unset(halves input, cell& out) noexcept {
    out.is_unset = input.after.empty();
    out.string += input.after;
    return parsed::value;
}
constexpr parsed command(halves input, cell& out) noexcept {
    out.string = concat({input.after, "\n"});
    return parsed::value;
}
constexpr parsed comma_list(halves input, cell& out) noexcept {
    for (pieces item(input.after, ','); item.next();)
        if (!(*item).empty()) out.items.push_back(*item);
    return parsed::value;
}

/// The two halves of "encoding:errors".
constexpr parsed io_encoding(halves input, cell& out) noexcept {
    out.string += cut(input.after, ':').before;
    return out.string.empty() ? parsed::ignored : parsed::value;
}
constexpr parsed io_errors(halves input, cell& out) noexcept {
    const halves parts = cut(input.after, ':');
    out.string += parts.after.empty() && !parts.before.empty() ? "strict" : parts.after;
    return out.string.empty() ? parsed::ignored : parsed::value;
}

/// A legacy global such as Py_NoSiteFlag, which says the opposite of its field.
constexpr parsed negated(halves input, cell& out) noexcept {
    out.number = same(input.after, "0") ? 1 : 0;
    return parsed::value;
}

} // namespace preflight::cpython::parse
