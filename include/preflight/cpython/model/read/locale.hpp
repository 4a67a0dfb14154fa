#pragma once

#include <preflight/cpython/model/resolution.hpp>

// Which locale Python ends up in.
namespace preflight::cpython::detail {

/// The C locale, then those that may replace it.
inline constexpr std::string_view plain_locales[] = {"C", "C.UTF-8", "C.utf8", "UTF-8"};

constexpr bool is_plain_locale(std::string_view name) noexcept {
    for (const std::string_view each : plain_locales)
        if (each == name) return true;
    return false;
}

/// Switches to a locale, if it is installed.
PREFLIGHT_OUTLINE constexpr bool adopt_locale(resolving& r, std::string_view name) noexcept {
    answer codeset = r.machine.ask(question::codeset, name);
    if (codeset.status != finding::found) return false;
    text& locale = r.trace().locale;
    if (name == "C" || name == "POSIX")
        locale.refer_to("C");
    else if (name == "C.UTF-8")
        locale.refer_to("C.UTF-8");
    else
        locale = name;
    r.trace().codeset = std::move(codeset.value);
    return true;
}

constexpr bool adopt_locale_of_variables(resolving& r) noexcept {
    std::string_view wanted = r.sieved_variable("LC_ALL");
    if (wanted.empty()) wanted = r.sieved_variable("LC_CTYPE");
    if (wanted.empty()) wanted = r.sieved_variable("LANG");
    if (r.target.os == os::android)
        wanted = wanted.empty() || is_one_of(wanted, "C.UTF-8 en_US.UTF-8") ? "C.UTF-8" : "C";
    return adopt_locale(r, wanted.empty() ? "C" : wanted);
}

/// The locale that Python starts from: the host's, or the environment's if it may be configured.
template <exposure E>
constexpr void find_locale(resolving& r) noexcept {
    if (r.target.is_windows()) return;
    if constexpr (E.locale)
        if (r.on("configure_locale") && adopt_locale_of_variables(r)) return;
    r.trace().locale = r.fact(question::locale);
}

PREFLIGHT_COLD constexpr bool coerce_locale(resolving& r) noexcept {
    if (r.target.is_windows() || !r.sieved_variable("LC_ALL").empty()) return false;
    for (std::size_t i = 1; i < std::size(plain_locales); ++i)
        if (adopt_locale(r, plain_locales[i])) return true;
    return false;
}

template <exposure E>
constexpr void decide_coercion(resolving& r) noexcept {
    const bool may = r.on("configure_locale");
    bool coerces = false;
    if constexpr (E.locale) {
        const std::int64_t wish = r["coerce_c_locale"].number;
        coerces = may && (wish == 2 || (wish != 0 && r.is_in_c_locale())) && coerce_locale(r);
    }
    r.put("coerce_c_locale", coerces ? 2 : 0, "the locale");
    if (!may || r["coerce_c_locale_warn"].is_unset) r.put("coerce_c_locale_warn", 0, "", source::default_value);
}

/// The encoding of the locale, or of UTF-8 mode.
PREFLIGHT_OUTLINE constexpr const text& locale_encoding(resolving& r) noexcept {
    text& codeset = r.trace().codeset;
    if (r.on("utf8_mode") || r.target.os == os::android)
        codeset.refer_to("utf-8");
    else if (codeset.empty())
        codeset = r.fact(question::codeset, r.trace().locale);
    return codeset;
}

} // namespace preflight::cpython::detail
