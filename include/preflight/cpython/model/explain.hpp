#pragma once

#include <preflight/cpython/model/diagnose.hpp>
#include <preflight/cpython/model/plan.hpp>
#include <preflight/render/stages.hpp>

namespace preflight::cpython {

/// CPython's own outcome for the read and path passes.
enum class status : std::uint8_t { ok, error, exit };

/// What Python will do with a configuration, and why.
struct explanation {
    cpython::status status = cpython::status::ok;
    int exit_code = 0;
    resolution resolved; ///< as far as the passes got
    list<problem> problems{};
    stage_plan plan{};
    text output{}; ///< help or the version

    [[nodiscard]] constexpr bool starts() const noexcept {
        return status == cpython::status::ok && !has_errors(problems);
    }
};

template <configuration Given>
[[nodiscard]] constexpr explanation explain(const Given& given, const machine_view& outside,
                                            const target& meant_for) noexcept {
    config values = config_of(given, meant_for);
    values.values().set_facts(meant_for);
    list<problem> found = problems(values);
    resolving state(config(values), outside, meant_for);
    const bool resolves = detail::examine<detail::anything<Given>>(state, values.values(), found);
    explanation made{.resolved = std::move(state.resolved), .problems = std::move(found)};
    if (resolves) {
        made.plan = plan(made.resolved);
    } else {
        made.status = state.outcome.is_exit ? status::exit : status::error;
        made.exit_code = state.outcome.exit_code;
        made.output = state.outcome.output;
    }
    return made;
}

namespace detail {

constexpr void add_section(text& page, std::string_view title, std::string_view lines) noexcept {
    if (lines.empty()) return;
    page += concat({"\n", title, "\n"});
    for (pieces line(lines, '\n'); line.next();)
        if (!(*line).empty()) page += concat({"  ", *line, "\n"});
}

/// Every value that is neither a default nor the preset's. The search path has a section of its own.
constexpr text changed_fields(const store& values) noexcept {
    text lines;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!values.has(i) || values[i].from.kind <= source::baseline || i == field_id("module_search_paths").position)
            continue;
        const field_info& field = values.field(i);
        lines += format("{} = {} ({})\n", {field.name, show_value(field, values[i]), values[i].from.describe()});
    }
    return lines;
}

constexpr text side_effects(const resolution& resolved) noexcept {
    const auto on = [&resolved](field_id id) { return is_on(resolved.values(), id); };
    text lines;
    if (on("configure_locale")) lines += format("LC_CTYPE becomes {q} (configure_locale)\n", {resolved.trace.locale});
    if (on("coerce_c_locale")) lines += "The variable LC_CTYPE is set, for child processes too (coerce_c_locale)\n";
    if (on("install_signal_handlers"))
        lines += "SIGINT is taken; SIGPIPE and SIGXFSZ are ignored (install_signal_handlers)\n";
    if (on("ignore_sigpipe")) lines += "SIGPIPE is ignored (ignore_sigpipe)\n";
    if (on("faulthandler")) lines += "SIGSEGV, SIGFPE, SIGABRT, SIGBUS and SIGILL are taken (faulthandler)\n";
    if (on("configure_c_stdio"))
        lines += "The buffering and mode of C's standard streams may change (configure_c_stdio)\n";
    if (lines.empty()) return "None\n";
    return lines;
}

} // namespace detail

using preflight::to_text;

/// The report for people: what differs from the preset and why, the search path, and every place tried.
[[nodiscard]] constexpr text to_text(const explanation& report) noexcept {
    text page = report.starts() ? "Python will start.\n" : "Python will not start.\n";
    if (report.status == status::exit) page = format("Python will exit with status {}.\n", {to_text(report.exit_code)});
    detail::add_section(page, "Output", report.output);
    detail::add_section(page, "Problems", describe(report.problems));
    detail::add_section(page, "Differences from the preset", detail::changed_fields(report.resolved.values()));
    text lines;
    if (report.status == status::ok) {
        const cell& paths = report.resolved.values()[field_id("module_search_paths").position];
        for (const text& path : paths.items) lines += concat({quoted(path.view()), "\n"});
        const text title = format("Search path before site ({})", {paths.from.describe()});
        detail::add_section(page, title, exchanged(lines, {}));
    }
    for (const place& each : report.resolved.trace.tried)
        lines += format("{} {q}: {}\n", {each.found ? "found  " : "missing", each.path, each.purpose});
    detail::add_section(page, "Places tried", lines);
    if (report.status != status::ok) return page;
    detail::add_section(page, "Side effects on the host, undone at shutdown where the system allows",
                        detail::side_effects(report.resolved));
    detail::add_section(page, "Stages", to_text(report.plan));
    return page;
}

} // namespace preflight::cpython
