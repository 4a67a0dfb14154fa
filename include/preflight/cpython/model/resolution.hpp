#pragma once

#include <preflight/core/result.hpp>
#include <preflight/cpython/model/exposure.hpp>
#include <preflight/cpython/model/machine_view.hpp>
#include <preflight/cpython/model/path_syntax.hpp>
#include <preflight/cpython/model/schema.hpp>

namespace preflight::cpython {

/// A place where the passes looked for something.
struct place {
    text path{};
    const char* purpose = "";
    bool found = false;
};

/// How a configuration was arrived at.
struct trace {
    list<place> tried{};
    list<problem> problems{};      ///< that CPython's own read and path passes do not notice
    list<text> startup_paths{};    ///< the search path while CPython starts, before the library adds to it
    list<text> unmerged_options{}; ///< xoptions as CPython read them, if it then merged repeated keys
    text pth_file{};
    text venv_file{};
    text locale{};               ///< LC_CTYPE once Python has started
    text codeset{};              ///< the encoding in which CPython decodes paths and arguments
    bool uses_build = false;     ///< whether what was compiled into libpython mattered
    bool hides_launcher = false; ///< whether start keeps PYTHONEXECUTABLE and __PYVENV_LAUNCHER__ from CPython
    bool lacks_executable = false;
    bool has_legacy_path = false;
};

/// The configuration that a running interpreter would have.
struct resolution : config {
    cpython::trace trace{};
};

/// What the passes work on.
class resolving {
public:
    constexpr resolving(config&& start, const machine_view& outside, const cpython::target& meant_for) noexcept
        : resolved{std::move(start)}, machine(outside), target(meant_for), syntax{meant_for.is_windows()} {
        values().set_facts(meant_for);
    }
    PREFLIGHT_OUTLINE constexpr ~resolving() {} // NOLINT(modernize-use-equals-default): GCC 12 drops the attribute
    resolving(const resolving&) = delete;
    resolving& operator=(const resolving&) = delete;

    resolution resolved;
    failure outcome;
    const machine_view& machine;
    const cpython::target& target;
    path_syntax syntax;
    text too_long;               ///< a path that CPython could not join
    std::string_view path_codec; ///< the codec that `trace().codeset` names, from the path search on
    store* handed = nullptr;     ///< if not null, receives the settings that CPython is to be given
    std::uint64_t variable_sieve = machine.variable_sieve();
    std::uint64_t option_sieve = 0;
    std::size_t options_from_code = 0; ///< the entries of xoptions after these came from the command line

    constexpr store& values() noexcept { return resolved.values(); }
    constexpr cpython::trace& trace() noexcept { return resolved.trace; }
    constexpr cell& operator[](field_id id) noexcept { return values()[id.position]; }
    constexpr bool on(field_id id) noexcept { return (*this)[id].number > 0; }
    constexpr const text& string(field_id id) noexcept { return (*this)[id].string; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr int minor() const noexcept { return target.version.minor; }
    [[nodiscard]] constexpr bool is_in_c_locale() const noexcept {
        return resolved.trace.locale.size() == 1 && resolved.trace.locale[0] == 'C';
    }

    /// Gives a field a value. One that it has already keeps its origin.
    constexpr void put(field_id id, std::int64_t number, const char* reason, source kind = source::computed) noexcept {
        if ((*this)[id].number != number) change(id, number, reason, kind);
    }
    PREFLIGHT_OUTLINE constexpr void put(field_id id, std::string_view string, const char* reason,
                                         source kind = source::computed) noexcept {
        cell& value = (*this)[id];
        if (!value.is_unset && same(value.string, string)) return;
        value.string = string;
        value.is_unset = false;
        value.from.become(kind, reason);
    }
    /// The text of an unset field, for the caller to fill in place: the read pass is timed.
    constexpr text& decide(field_id id, std::string_view reason, source kind = source::computed) noexcept {
        cell& value = (*this)[id];
        value.is_unset = false;
        value.from.become(kind, reason);
        return value.string;
    }
    constexpr void put_if_unset(field_id id, std::string_view string, const char* reason) noexcept {
        if ((*this)[id].is_unset) put(id, string, reason);
    }
    PREFLIGHT_OUTLINE constexpr void put(field_id id, list<text>&& items, const char* reason) noexcept {
        (*this)[id].items = std::move(items);
        (*this)[id].is_replaced = true;
        (*this)[id].from.become(source::computed, reason);
    }

    [[nodiscard]] PREFLIGHT_COLD constexpr text fact(question what, std::string_view subject = {}) const noexcept {
        answer reply = machine.ask(what, subject);
        return std::move(reply.value);
    }
    [[nodiscard]] PREFLIGHT_OUTLINE constexpr std::string_view variable(std::string_view key) const noexcept {
        return machine.variable(key).value;
    }

    /// The same, sooner, for a name that `machine_view::variable_sieve` covers.
    [[nodiscard]] constexpr std::string_view sieved_variable(std::string_view key) const noexcept {
        return (variable_sieve & sieve_bit(key)) != 0 ? variable(key) : std::string_view();
    }

    /// As CPython makes a path absolute: on POSIX, with no tidying.
    [[nodiscard]] PREFLIGHT_COLD constexpr text absolute(std::string_view path) const noexcept {
        if (syntax.is_absolute(path)) return path;
        text directory = fact(question::cwd);
        if (path.empty() || same(path, ".")) return directory;
        if (directory.empty()) return path;
        if (syntax.windows) return syntax.join(directory, path);
        return concat({directory, "/", path});
    }

    PREFLIGHT_COLD constexpr text shown(field_id id) noexcept { return values().show(id.position); }

    /// Notes a problem that does not change CPython's own outcome, unless its rule is waived.
    PREFLIGHT_COLD constexpr void report(severity level, const char* rule, const char* pattern,
                                         format_arguments details) noexcept {
        if (!values().waives(rule)) add_problem(trace().problems, level, rule, pattern, details);
    }

    /// Ends the passes with an error, as CPython would end.
    PREFLIGHT_COLD constexpr bool refuse(const char* rule, const char* pattern, format_arguments details) noexcept {
        add_problem(outcome.problems, severity::error, rule, pattern, details);
        return false;
    }

private:
    PREFLIGHT_OUTLINE constexpr void change(field_id id, std::int64_t number, std::string_view reason,
                                            source kind) noexcept {
        store_number(values().field(id.position), (*this)[id], number);
        (*this)[id].from.become(kind, reason);
    }
};

} // namespace preflight::cpython
