#pragma once

#include <preflight/core/condition.hpp>
#include <preflight/core/format.hpp>

namespace preflight::cpython {

struct version {
    int major = 3;
    int minor = 0;
    int micro = -1; ///< -1 stands for the patch release that the library is tested against

    friend constexpr bool operator==(version, version) noexcept = default;
};

inline constexpr int oldest_minor = 11;
inline constexpr int newest_minor = 15;

enum class os : std::uint8_t { posix, macos, windows, android, ios };
inline constexpr std::string_view os_names = "posix macos windows android ios";

/// What was compiled into libpython. Empty text is an empty value, except that `platlibdir` has the usual default.
struct build {
    held_text prefix{};
    held_text exec_prefix{};
    held_text platlibdir{};
    held_text pythonpath{};
    held_text vpath{};
    held_text exe_suffix{};
    bool framework = false;
    bool conda = false;   ///< has conda-forge's changes to the path search on Windows
    bool is_known = true; ///< false where the prefixes of a real libpython could not be found
};

/// The bits of a `variant`. Versions come first: bit N means "3.(12 + N) or later".
enum trait : std::uint32_t { // NOLINT(performance-enum-size)
    version_traits = 0xFFU,
    on_windows = 1U << 8U,
    on_apple = 1U << 9U,
    on_ios = 1U << 10U,
    on_android = 1U << 11U,
    is_debug = 1U << 12U,
    is_free_threaded = 1U << 13U,
    has_stats = 1U << 14U,
    has_jit = 1U << 15U,
    is_unsupported = 1U << 16U,
    is_sub_interpreter = 1U << 17U,
    core_is_up = 1U << 18U,
    is_initialized = 1U << 19U,
    in_c_locale = 1U << 21U,
    is_resolved = 1U << 20U, ///< no legacy global, variable or flag can change a value any more
};

constexpr condition since(int minor) noexcept {
    return {minor > oldest_minor ? 1U << static_cast<unsigned>(minor - oldest_minor - 1) : 0U, 0};
}
constexpr condition before(int minor) noexcept { return {0, since(minor).required}; }
constexpr condition with(trait wanted) noexcept { return {wanted, 0}; }
constexpr condition without(trait unwanted) noexcept { return {0, unwanted}; }

/// Conditions for `.when(...)`, so that one list of settings can serve several targets.
template <int Major, int Minor>
    requires(Major == 3)
inline constexpr condition from_version = since(Minor);
template <int Major, int Minor>
    requires(Major == 3 && Minor > oldest_minor)
inline constexpr condition before_version = before(Minor);

/// The CPython that a configuration is meant for.
struct target {
    cpython::version version{};
    cpython::os os = cpython::os::posix;
    bool free_threaded = false;
    bool debug = false;
    bool stats = false;
    bool jit = false; ///< built with the JIT, and with it on by default
    cpython::build build{};

    [[nodiscard]] PREFLIGHT_INLINE constexpr bool is_windows() const noexcept { return os == cpython::os::windows; }
    [[nodiscard]] constexpr bool is_apple() const noexcept {
        return os == cpython::os::macos || os == cpython::os::ios;
    }

    PREFLIGHT_INLINE constexpr operator variant() const noexcept {
        const bool supported = version.major == 3 && version.minor >= oldest_minor && version.minor <= newest_minor &&
                               (!free_threaded || version.minor >= 13);
        std::uint32_t traits = is_unsupported;
        if (supported) traits = since(version.minor + 1).required - 1;
        if (is_windows()) traits |= on_windows;
        if (is_apple()) traits |= on_apple;
        if (os == cpython::os::ios) traits |= on_ios;
        if (os == cpython::os::android) traits |= on_android;
        if (debug) traits |= is_debug;
        if (free_threaded) traits |= is_free_threaded;
        if (stats) traits |= has_stats;
        if (jit) traits |= has_jit;
        return {traits};
    }
};

constexpr int minor_of(variant facts) noexcept {
    int minor = oldest_minor;
    for (std::uint32_t bits = facts.traits & version_traits; bits != 0; bits >>= 1U) ++minor;
    return minor;
}

/// What `actual` lacks to meet `needed`: "Python 3.13 or later (the target is 3.11) and a free-threaded build".
PREFLIGHT_COLD constexpr text describe_condition(condition needed, variant actual) noexcept {
    const std::uint32_t missing = needed.required & ~actual.traits;
    const std::uint32_t unwanted = needed.excluded & actual.traits;
    const text minor = to_text(minor_of(actual));
    text phrase;
    if ((missing & version_traits) != 0)
        phrase = format("Python 3.{} or later (the target is 3.{})", {to_text(minor_of({missing})), minor});
    if ((unwanted & version_traits) != 0)
        phrase = format("Python 3.{} or earlier (the target is 3.{})", {to_text(minor_of({unwanted}) - 1), minor});
    std::uint32_t bit = on_windows;
    for (pieces words("Windows,macOS or iOS,iOS,Android,a debug build,a free-threaded build,a build with "
                      "--enable-pystats,a build with the JIT on,,a sub-interpreter",
                      ',');
         words.next(); bit <<= 1U) {
        if ((missing & bit) != 0) add_to_phrase(phrase, *words, " and ");
        if ((unwanted & bit) != 0) add_to_phrase(phrase, concat({"a target other than ", *words}), " and ");
    }
    return phrase;
}

} // namespace preflight::cpython
