#pragma once

#include <preflight/preflight.hpp>

#include <doctest/doctest.h>
#include <ostream>

namespace pf = preflight;

/// Checks one expression twice: in the compiler and at run time.
#define CHECK_BOTH(...)                                                                                                \
    static_assert(__VA_ARGS__);                                                                                        \
    CHECK(static_cast<bool>(__VA_ARGS__))

/// Whether one of the problems has this rule and these words.
constexpr bool says(const pf::list<pf::problem>& problems, std::string_view rule, std::string_view words = {}) {
    for (const pf::problem& each : problems)
        if (each.rule == rule && (words.empty() || pf::contains(each.message, words))) return true;
    return false;
}
