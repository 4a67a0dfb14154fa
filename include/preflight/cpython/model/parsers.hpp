#pragma once

#include <preflight/schema/binding.hpp>

// How CPython reads the text of its variables and -X options. Each has a grammar of its own.
namespace preflight::cpython::parse {

/// An integer as strtol reads it: leading space is skipped, and the empty text is zero.
PREFLIGHT_INLINE constexpr bool c_integer(std::string_view input, integer& out) noexcept {
    if (input.empty()) return true;
    while (!input.empty() && is_space(input.front())) input.remove_prefix(1);
    return parse_integer(input, out);
}

PREFLIGHT_OUTLINE constexpr bool c_int(std::string_view input, std::int64_t& out) noexcept {
    integer number;
    if (!c_integer(input, number) || number < INT32_MIN || integer(INT32_MAX) < number) return false;
    out = number.bits();
    return true;
}

constexpr parsed valid_if(bool is_valid) noexcept { return is_valid ? parsed::value : parsed::invalid; }

/// A number, where anything else counts as 1.
constexpr parsed level(const halves& input, cell& out) noexcept {
    if (!c_int(input.after, out.number) || out.number < 0) out.number = 1;
    return parsed::value;
}

constexpr parsed on_unless_zero(const halves& input, cell& out) noexcept {
    level(input, out);
    out.number = out.number != 0 ? 1 : 0;
    return parsed::value;
}

/// Gives `Value`, unless the text is zero.
template <int Value>
constexpr parsed switch_to(const halves& input, cell& out) noexcept {
    level(input, out);
    const bool is_zero = out.number == 0;
    out.number = Value;
    return is_zero ? parsed::ignored : parsed::value;
}

/// Gives `Value` if the text is a number other than zero.
template <int Value>
constexpr parsed number_selects(const halves& input, cell& out) noexcept {
    const bool selects = c_int(input.after, out.number) && out.number != 0;
    out.number = Value;
    return selects ? parsed::value : parsed::ignored;
}

constexpr parsed zero_or_one(const halves& input, cell& out) noexcept {
    return valid_if(input.found && c_int(input.after, out.number) && (out.number == 0 || out.number == 1));
}

PREFLIGHT_OUTLINE constexpr parsed position_in(std::string_view words, std::string_view input, cell& out) noexcept {
    const std::size_t index = find_word(words, input);
    out.number = static_cast<std::int64_t>(index);
    return valid_if(index != not_found);
}

constexpr parsed exactly_zero_or_one(const halves& input, cell& out) noexcept {
    return position_in("0 1", input.after, out);
}
constexpr parsed exactly_one(const halves& input, cell& /*out*/) noexcept {
    return same(input.after, "1") ? parsed::ignored : parsed::invalid;
}
constexpr parsed utf8_mode(const halves& input, cell& out) noexcept {
    return position_in("0 1", input.found ? input.after : "1", out);
}
constexpr parsed on_or_off(const halves& input, cell& out) noexcept {
    return position_in("off on", input.after.empty() ? "on" : input.after, out);
}
constexpr parsed lazy_imports(const halves& input, cell& out) noexcept {
    out.is_unset = same(input.after, "normal");
    return position_in("normal all", input.after, out);
}

inline constexpr std::string_view allocator_names =
    "not_set default debug malloc malloc_debug pymalloc pymalloc_debug mimalloc mimalloc_debug";

/// `Allowed` has one bit for each allocator that the build offers.
template <unsigned Allowed>
constexpr parsed allocator(const halves& input, cell& out) noexcept {
    return valid_if(position_in(allocator_names, input.after, out) == parsed::value &&
                    (Allowed & (1U << static_cast<unsigned>(out.number))) != 0);
}

constexpr parsed coerce_c_locale(const halves& input, cell& out) noexcept {
    out.number = same(input.after, "0") ? 0 : 1;
    return same(input.after, "warn") ? parsed::ignored : parsed::value;
}
constexpr parsed coerce_c_locale_warn(const halves& input, cell& out) noexcept {
    out.number = 1;
    return same(input.after, "warn") ? parsed::value : parsed::ignored;
}

/// PYTHONHASHSEED decides two fields. This gives 0 for "random", or else the seed, as strtoul reads it, plus one.
constexpr parsed seed_plus_one(const halves& input, cell& out) noexcept {
    integer seed;
    if (!c_integer(input.after, seed)) return valid_if(same(input.after, "random"));
    const bool fits = static_cast<std::uint64_t>(seed.bits()) <= UINT32_MAX;
    if (fits) out.number = seed.bits() + 1;
    return valid_if(fits);
}

constexpr parsed frames(const halves& input, cell& out) noexcept {
    out.number = 1;
    return valid_if(!input.found || (c_int(input.after, out.number) && out.number >= 0));
}
constexpr parsed import_time(const halves& input, cell& out) noexcept {
    if (input.after.empty() || !c_int(input.after, out.number)) out.number = 1;
    return valid_if(out.number >= 0 && out.number <= 2);
}
constexpr parsed digit_limit(const halves& input, cell& out) noexcept {
    return valid_if(input.found && c_int(input.after, out.number) && (out.number == 0 || out.number >= 640));
}
constexpr parsed cpu_count(const halves& input, cell& out) noexcept {
    out.is_unset = same(input.after, "default");
    return valid_if(out.is_unset || (c_int(input.after, out.number) && out.number >= 1));
}

constexpr parsed text_or_unset(const halves& input, cell& out) noexcept {
    out.is_unset = input.after.empty();
    out.string += input.after;
    return parsed::value;
}
constexpr parsed command(const halves& input, cell& out) noexcept {
    out.string = concat({input.after, "\n"});
    return parsed::value;
}
constexpr parsed comma_list(const halves& input, cell& out) noexcept {
    for (pieces item(input.after, ','); item.next();)
        if (!(*item).empty()) out.items.push_back(*item);
    return parsed::value;
}

/// The two halves of "encoding:errors".
constexpr parsed io_encoding(const halves& input, cell& out) noexcept {
    out.string += cut(input.after, ':').before;
    return out.string.empty() ? parsed::ignored : parsed::value;
}
constexpr parsed io_errors(const halves& input, cell& out) noexcept {
    const halves parts = cut(input.after, ':');
    out.string += parts.after.empty() && !parts.before.empty() ? "strict" : parts.after;
    return out.string.empty() ? parsed::ignored : parsed::value;
}

/// A legacy global such as Py_NoSiteFlag, which says the opposite of its field.
constexpr parsed negated(const halves& input, cell& out) noexcept {
    out.number = same(input.after, "0") ? 1 : 0;
    return parsed::value;
}

} // namespace preflight::cpython::parse
