#pragma once

#include <preflight/cpython/model/read/bindings.hpp>
#include <preflight/cpython/model/read/locale.hpp>

// The rest of the read pass: variables, -X options, encodings, and the values of what is still unset.
namespace preflight::cpython::detail {

template <exposure E>
PREFLIGHT_OUTLINE constexpr bool read_variables_and_options(resolving& r) noexcept {
    const bool decides_seed = r["use_hash_seed"].is_unset;
    if (!read_phase<E>(r, main_phase)) return false;
    if (r.on("_install_importlib") && !read_phase<E>(r, import_phase)) return false;
    if (E.environment && decides_seed && r.on("use_hash_seed")) {
        r.put("hash_seed", parse::seed(r.variable("PYTHONHASHSEED")), "PYTHONHASHSEED", source::environment);
    } else if (decides_seed) {
        r.put("use_hash_seed", 0, "", source::default_value);
        r.put("hash_seed", 0, "use_hash_seed", source::implied);
    }
    return true;
}

template <exposure E>
PREFLIGHT_OUTLINE constexpr void decide_encodings(resolving& r) noexcept {
    const bool windows = E.other_platforms && r.target.is_windows();
    const bool is_legacy = windows && r["legacy_windows_fs_encoding"].number != 0;
    const char* reason = r.on("utf8_mode") ? "UTF-8 mode" : "the locale";
    const text& encoding = locale_encoding(r);
    if (r["stdio_encoding"].is_unset) r.decide("stdio_encoding", text(encoding), reason);
    if (windows || (E.other_platforms && r.target.is_apple())) {
        r.trace().codeset = text::borrow(is_legacy ? "mbcs" : "utf-8");
        r.put_if_unset("filesystem_encoding", encoding, "the platform");
    }
    if (r["filesystem_encoding"].is_unset) r.decide("filesystem_encoding", text(encoding), reason);
    const char* windows_errors = is_legacy ? "replace" : "surrogatepass";
    if (r["filesystem_errors"].is_unset)
        r.decide("filesystem_errors", text::borrow(windows ? windows_errors : "surrogateescape"), "the platform");
    const bool is_lenient = windows || r.on("utf8_mode") || is_plain_locale(r.trace().locale);
    if (r["stdio_errors"].is_unset)
        r.decide("stdio_errors", text::borrow(is_lenient ? "surrogateescape" : "strict"), reason);
}

template <exposure E>
PREFLIGHT_OUTLINE constexpr void decide_the_rest(resolving& r) noexcept {
    if (r.on("dev_mode") && r["faulthandler"].is_unset) r.put("faulthandler", 1, "dev_mode", source::implied);
    for (const std::uint8_t position : sorted.group(fallback_group))
        read_fallback(r.values(), bindings.first[position]);
    if (r["check_hash_pycs_mode"].is_unset)
        r.decide("check_hash_pycs_mode", text::borrow("default"), "", source::default_value);
    decide_encodings<E>(r);
    std::uint32_t traits = r.values().facts().traits | is_resolved;
    if (r.target.jit && r.on("use_environment") && starts_with(r.variable("PYTHON_JIT"), "0"))
        traits &= ~std::uint32_t{has_jit};
    if (same(r.trace().locale, "C")) traits |= in_c_locale;
    r.values().set_facts({traits});
}

} // namespace preflight::cpython::detail
