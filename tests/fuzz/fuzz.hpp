#pragma once

#include <preflight/core/result.hpp>

#include <cstdlib>
#include <string>
#include <vector>

namespace pf = preflight;

/// Ends the run, so that libFuzzer saves the input.
#define HOLDS(...) ((__VA_ARGS__) ? void() : fuzz::broken(#__VA_ARGS__, __FILE__, __LINE__))

namespace fuzz {

void arguments(std::string_view input);
void python_sources(std::string_view input);
void values(std::string_view input);
void pyvenv(std::string_view input);
void pth(std::string_view input);
void zip(std::string_view input);
void paths(std::string_view input);

[[noreturn]] inline void broken(const char* property, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    std::abort();
}

/// Takes the first byte off the input; zero if there is none.
inline unsigned take_byte(std::string_view& input) {
    const unsigned byte = input.empty() ? 0U : static_cast<unsigned char>(input[0]);
    input = pf::rest_from(input, 1);
    return byte;
}

inline std::vector<std::string_view> split(std::string_view input, char separator) {
    std::vector<std::string_view> parts;
    for (pf::pieces part(input, separator); part.next();) parts.push_back(*part);
    return parts;
}

inline std::string replaced(std::string_view input, char letter, std::string_view replacement) {
    std::string result;
    for (const char& each : input) result += each == letter ? replacement : std::string_view(&each, 1);
    return result;
}

/// Whatever the input was, a message is one line of UTF-8 with no control character, and names its rule.
inline void check_messages(const pf::list<pf::problem>& problems) {
    for (const pf::problem& each : problems)
        HOLDS(!each.rule.empty() && !each.message.empty() && pf::printable(each.message) == each.message);
}

inline void check_failure(const pf::failure& refusal) {
    check_messages(refusal.problems);
    HOLDS(refusal.exit_code >= 0 && refusal.exit_code <= 2);
    HOLDS(refusal.exit_code == 0 ? refusal.is_exit && !refusal.output.empty() : pf::has_errors(refusal.problems));
}

} // namespace fuzz
