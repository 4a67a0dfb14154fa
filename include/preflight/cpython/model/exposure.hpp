#pragma once

#include <preflight/config/store.hpp>
#include <preflight/cpython/model/field_id.hpp>

namespace preflight::cpython {

/// What can reach a configuration. The passes take it as a template argument, so that a host neither runs nor compiles
/// the code for what its settings rule out. The default rules out nothing.
struct exposure {
    bool other_platforms = true; ///< Windows, Apple and Android
    bool before_3_12 = true;
    bool command_line = true;
    bool environment = true;
    bool options = true; ///< -X options
    bool legacy_globals = true;
    bool foreign_paths = true; ///< PATH, the legacy calls and the launcher variables
    bool locale = true;
    bool encodings = true; ///< other than UTF-8, or anything else that needs paths to be text
    bool added_filters = true;
    bool unfrozen = true; ///< start-up modules that are not frozen into libpython
    bool path_warnings = true;
    bool bundle = true;
    bool venv = true;
    bool shortcuts = true; ///< fast_start and huge_pages

    [[nodiscard]] constexpr bool sources() const noexcept { return environment || options; }
    friend constexpr bool operator==(const exposure&, const exposure&) noexcept = default;
};

/// Unset is not on.
PREFLIGHT_OUTLINE constexpr bool is_on(const store& values, field_id id) noexcept {
    return values[id.position].number > 0;
}

constexpr bool may_be_on(const store& values, field_id id) noexcept {
    return values[id.position].number != 0 || values[id.position].is_unknown;
}

/// For a config in which the fields that are given at run time are marked unknown.
constexpr exposure exposure_of(const store& values) noexcept {
    const auto at = [&values](field_id id) -> const cell& { return values[id.position]; };
    const auto may_be_off = [&at](field_id id) { return at(id).is_unknown || at(id).number <= 0; };
    const auto may_be_set = [&at](field_id id) { return at(id).is_unknown || !at(id).is_unset; };

    exposure open;
    open.other_platforms = (values.facts().traits & (on_windows | on_apple | on_android)) != 0;
    open.before_3_12 = before(12).holds(values.facts());
    open.command_line = may_be_on(values, "parse_argv");
    open.environment = may_be_on(values, "use_environment") && may_be_off("isolated");
    open.options = open.command_line || at("xoptions").is_unknown || !at("xoptions").items.empty();
    open.legacy_globals = at("_config_init").is_unknown || at("_config_init").number == 1;
    open.foreign_paths = may_be_off("own_installation");
    open.locale = may_be_on(values, "configure_locale");
    open.encodings = open.other_platforms || open.environment || may_be_off("utf8_mode") ||
                     may_be_set("stdio_errors") || may_be_set("stdio_encoding") || may_be_set("filesystem_errors") ||
                     may_be_set("filesystem_encoding") ||
                     (may_be_set("perf_profiling") && may_be_on(values, "perf_profiling"));
    open.added_filters =
        open.environment || open.command_line || may_be_on(values, "dev_mode") || may_be_on(values, "bytes_warning");
    open.unfrozen = open.sources() || may_be_off("use_frozen_modules");
    open.path_warnings = may_be_on(values, "pathconfig_warnings");
    open.bundle = may_be_set("bundle");
    open.venv = may_be_set("venv");
    open.shortcuts = may_be_on(values, "fast_start") || may_be_on(values, "huge_pages");
    return open;
}

} // namespace preflight::cpython
