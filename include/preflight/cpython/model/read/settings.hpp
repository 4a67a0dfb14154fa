#pragma once

#include <preflight/cpython/model/read/bindings.hpp>
#include <preflight/cpython/model/read/locale.hpp>

// The rest of the read pass: variables, -X options, encodings, and the values of what is still unset.
namespace preflight::cpython::detail {

template <exposure E>
constexpr bool read_variables_and_options(resolving& r) noexcept {
    const bool decides_seed = r["use_hash_seed"].is_unset;
    if (!read_phase<E>(r, main_phase)) return false;
    if (r.on("_install_importlib") && !read_phase<E>(r, import_phase)) return false;
    if (E.environment && decides_seed && r.on("use_hash_seed")) {
        r.put("hash_seed", exchanged(r["use_hash_seed"].number, 1) - 1, "PYTHONHASHSEED", source::environment);
    } else if (decides_seed) {
        r.put("use_hash_seed", 0, "", source::default_value);
        r.put("hash_seed", 0, "use_hash_seed", source::implied);
    }
    return true;
}

template <exposure E>
constexpr void decide_encodings(resolving& r) noexcept {
    const bool windows = E.other_platforms && r.target.is_windows();
    const bool is_legacy = windows && r["legacy_windows_fs_encoding"].number != 0;
    const std::string_view reason = r.on("utf8_mode") ? "UTF-8 mode" : "the locale";
    const text& encoding = locale_encoding(r);
    if (r["stdio_encoding"].is_unset) r.decide("stdio_encoding", reason) = encoding;
    if (windows || (E.other_platforms && r.target.is_apple())) {
        r.trace().codeset = text::borrow(is_legacy ? "mbcs" : "utf-8");
        r.put_if_unset("filesystem_encoding", encoding, "the platform");
    }
    if (r["filesystem_encoding"].is_unset) r.decide("filesystem_encoding", reason) = encoding;
    const char* windows_errors = is_legacy ? "replace" : "surrogatepass";
    if (r["filesystem_errors"].is_unset)
        r.decide("filesystem_errors", "the platform").refer_to(windows ? windows_errors : "surrogateescape");
    const bool is_lenient = windows || r.on("utf8_mode") || is_plain_locale(r.trace().locale);
    if (r["stdio_errors"].is_unset)
        r.decide("stdio_errors", reason).refer_to(is_lenient ? "surrogateescape" : "strict");
}

template <exposure E>
constexpr void decide_the_rest(resolving& r) noexcept {
    if (r.on("dev_mode") && r["faulthandler"].is_unset) r.put("faulthandler", 1, "dev_mode", source::implied);
    for (const binding& bound : bindings_of<channel::fallback>) read_fallback(r.values(), bound);
    if (r["check_hash_pycs_mode"].is_unset)
        r.decide("check_hash_pycs_mode", "", source::default_value).refer_to("default");
    decide_encodings<E>(r);
    std::uint32_t traits = r.values().facts().traits | is_resolved;
    if (r.target.jit && r.on("use_environment") && starts_with(r.sieved_variable("PYTHON_JIT"), "0"))
        traits &= ~std::uint32_t{has_jit};
    if (r.is_in_c_locale()) traits |= in_c_locale;
    r.values().set_facts({traits});
}

} // namespace preflight::cpython::detail
