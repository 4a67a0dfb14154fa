// Text as a value of every type, against the C library where it has the same grammar.
#include "../framework/app.hpp"
#include "fuzz.hpp"

#include <preflight/cpython/model/parsers.hpp>

#include <cmath>

namespace {

using namespace std::chrono;
__extension__ using wide = __int128;

inline constexpr auto more_types = pf::schema(
    pf::field<"exact", nanoseconds>("Signed"), pf::field<"slow", hours>("Coarse"),
    pf::field<"steps", duration<std::uint64_t, std::ratio<3, 2>>>("Unsigned, in a tick that has no unit"),
    pf::field<"brief", duration<std::int8_t>>("Narrow"), pf::field<"smooth", duration<double>>("Real"),
    pf::field<"waits", pf::list<seconds>>("Durations"), pf::field<"sizes", pf::list<pf::bytes>>("Sizes"),
    pf::field<"weights", pf::list<double>>("Reals"), pf::field<"words", pf::list<pf::text>>("Texts"),
    pf::field<"signals", pf::list<signal_kind>>("Enumerators"), pf::field<"limit", pf::maybe<pf::bytes>>("Optional"));

/// What is accepted is shown as text that reads back as the same value. What is refused changes nothing.
void check_round_trip(const pf::field_info& field, std::string_view input) {
    pf::cell value;
    if (!pf::parse_value(field, input, value)) {
        HOLDS(value.same_value({}));
        HOLDS(pf::printable(pf::domain_advice(field, input)) == pf::domain_advice(field, input));
        return;
    }
    const bool is_list = field.type.shape == pf::shape::list;
    const pf::field_info scalar = pf::scalar_field(field);
    pf::cell again;
    HOLDS(pf::parse_value(field, pf::plain_value(scalar, is_list ? pf::item_value(scalar, value.items[0]) : value),
                          again));
    HOLDS(again.same_value(value));
    HOLDS(pf::in_domain(field, again) == pf::in_domain(field, value));
}

void check_integer(const std::string& input) {
    char* end = nullptr;
    errno = 0;
    const long signed_value = std::strtol(input.c_str(), &end, 10);
    const bool is_int = *end == '\0' && errno == 0 && signed_value >= INT32_MIN && signed_value <= INT32_MAX;
    std::int64_t ours = 0;
    HOLDS(preflight::cpython::parse::c_int(input, ours) == is_int && (!is_int || ours == signed_value));

    errno = 0;
    const unsigned long unsigned_value = std::strtoul(input.c_str(), &end, 10);
    const bool is_whole = !input.empty() && *end == '\0' && errno == 0;
    if (pf::cell seed; !input.empty() && input != "random") {
        const bool is_seed = preflight::cpython::parse::seed_plus_one({{}, input, true}, seed) == pf::parsed::value;
        HOLDS(is_seed == (is_whole && unsigned_value <= UINT32_MAX));
        HOLDS(!is_seed || static_cast<unsigned long>(seed.number) == unsigned_value + 1);
    }
    pf::integer number;
    HOLDS(pf::parse_integer(input, number) == (is_whole && !pf::is_space(input[0])));
    if (is_whole && !pf::is_space(input[0])) HOLDS(static_cast<unsigned long>(number.bits()) == unsigned_value);
}

template <class Real>
void check_real(const std::string& input, Real (*convert)(const char*, char**)) {
    char* end = nullptr;
    const Real theirs = convert(input.c_str(), &end);
    const bool is_decimal = !input.empty() && input.find_first_not_of("0123456789+-.eE") == std::string::npos;
    const bool is_number = is_decimal && *end == '\0' && std::isfinite(theirs);
    Real ours = 0;
    if (!pf::parse_real(input, ours)) {
        const std::size_t mark = input.find_first_of("eE");
        HOLDS(!is_number || (mark != std::string::npos && input.size() - mark > 10)); // an exponent past 32 bits
        return;
    }
    HOLDS(is_number && ours == theirs && std::signbit(ours) == std::signbit(theirs));
    if (ours <= 0) return;
    // The digits that constant evaluation prints are those of std::to_chars.
    char letters[40]{};
    const char* last = std::to_chars(letters, letters + sizeof letters, ours, std::chars_format::scientific).ptr;
    pf::detail::written_real digits = pf::detail::shortest_digits(ours);
    for (; digits.digits.view().ends_with('0'); ++digits.exponent)
        digits.digits = digits.digits.view().substr(0, digits.digits.size() - 1);
    HOLDS(pf::detail::lay_out(digits, false) == std::string_view(letters, last));
}

/// A whole number with a unit is their product, or is refused because that does not fit.
void check_product(const pf::field_info& field, std::string_view digits, std::string_view unit, wide scale, wide most) {
    if (digits.empty() || digits.size() > 20 || digits.find_first_not_of("0123456789") != std::string::npos) return;
    wide product = 0;
    for (const char digit : digits) product = product * 10 + (digit - '0') * scale;
    pf::cell value;
    HOLDS(pf::parse_value(field, pf::concat({digits, unit}), value) == (product <= most));
    HOLDS(product > most || static_cast<std::uint64_t>(value.number) == product);
}

void check_items(std::string_view input) {
    const pf::list<pf::text> items = pf::split_items(input);
    std::string joined;
    for (const pf::text& item : items) {
        HOLDS(!item.empty() && pf::trim(item) == item);
        joined += fuzz::replaced(item, ',', "\\,") + " ,";
    }
    HOLDS(pf::split_items(joined) == items);
}

} // namespace

void fuzz::values(std::string_view input) {
    constexpr const auto& table = pf::table_of<app>;
    for (const pf::field_info& field : table.fields) check_round_trip(field, input);
    for (const pf::field_info& field : pf::table_of<more_types>.fields) check_round_trip(field, input);
    check_product(table.fields[table.find("cache")], input, "GiB", 1 << 30, UINT64_MAX);
    check_product(table.fields[table.find("timeout")], input, "h", 3'600'000, INT64_MAX);
    check_items(input);

    const std::string c_string(pf::cut(input, '\0').before);
    check_integer(c_string);
    check_real<double>(c_string, std::strtod);
    check_real<float>(c_string, std::strtof);
}
