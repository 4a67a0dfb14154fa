#pragma once

#include <preflight/core/format.hpp>

namespace preflight {

/// An error is certain to fail or to be ignored. A warning is a doubt.
enum class severity : std::uint8_t { error, warning };

struct problem {
    preflight::severity severity = preflight::severity::error;
    text rule{};    ///< the name that `allow` takes
    text message{}; ///< whole sentences: the cause, the origin and the fix

    friend constexpr bool operator==(const problem&, const problem&) = default;
};

PREFLIGHT_COLD constexpr void add_problem(list<problem>& problems, severity level, std::string_view rule,
                                          std::string_view pattern, format_arguments arguments = {}) noexcept {
    problem& added = problems.emplace_back();
    added.severity = level;
    added.rule += rule;
    added.message = format(pattern, arguments);
}

PREFLIGHT_OUTLINE constexpr bool has_errors(const list<problem>& problems) noexcept {
    for (const problem& each : problems)
        if (each.severity == severity::error) return true;
    return false;
}

constexpr bool has_problem(const list<problem>& problems, std::string_view rule) noexcept {
    for (const problem& each : problems)
        if (same(each.rule, rule)) return true;
    return false;
}

/// One line for each problem.
PREFLIGHT_COLD constexpr text describe(const list<problem>& problems) noexcept {
    text lines;
    for (const problem& each : problems) {
        lines +=
            format("{}: {} [{}]\n", {each.severity == severity::error ? "error" : "warning", each.message, each.rule});
    }
    return lines;
}

} // namespace preflight
