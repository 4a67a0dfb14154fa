#pragma once

#include <preflight/cpython/embed/object.hpp>

// The deprecated variables and calls, which a host may still be using and which an earlier run leaves set.
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#elif defined(_MSC_VER)
#pragma warning(push)
#pragma warning(disable : 4996)
#endif

namespace preflight::cpython::detail {

inline constexpr std::string_view global_names =
    "Py_IsolatedFlag Py_IgnoreEnvironmentFlag Py_UTF8Mode Py_UnbufferedStdioFlag Py_InspectFlag Py_InteractiveFlag "
    "Py_QuietFlag Py_OptimizeFlag Py_BytesWarningFlag Py_NoSiteFlag Py_NoUserSiteDirectory Py_DontWriteBytecodeFlag "
    "Py_FrozenFlag Py_VerboseFlag Py_DebugFlag Py_HashRandomizationFlag Py_LegacyWindowsFSEncodingFlag "
    "Py_LegacyWindowsStdioFlag";
inline constexpr std::size_t global_count = header_target.is_windows() ? 18 : 16;
inline constexpr std::size_t utf8_global = find_word(global_names, "Py_UTF8Mode");

/// The variable at this position in `global_names`.
PREFLIGHT_COLD inline int& legacy_global_at(std::size_t index) noexcept {
    static int* const globals[] = {
        &Py_IsolatedFlag,
        &Py_IgnoreEnvironmentFlag,
        &Py_UTF8Mode,
        &Py_UnbufferedStdioFlag,
        &Py_InspectFlag,
        &Py_InteractiveFlag,
        &Py_QuietFlag,
        &Py_OptimizeFlag,
        &Py_BytesWarningFlag,
        &Py_NoSiteFlag,
        &Py_NoUserSiteDirectory,
        &Py_DontWriteBytecodeFlag,
        &Py_FrozenFlag,
        &Py_VerboseFlag,
        &Py_DebugFlag,
        &Py_HashRandomizationFlag,
#if defined(_WIN32)
        &Py_LegacyWindowsFSEncodingFlag,
        &Py_LegacyWindowsStdioFlag,
#endif
    };
    return *globals[index];
}

/// The bytes of UTF-8 mode, for the time before Py_EncodeLocale has Python's allocator.
PREFLIGHT_COLD inline text encode_early(const wchar_t* wide) noexcept {
    text bytes;
    for (; wide != nullptr && *wide != 0; ++wide) {
        auto letter = static_cast<std::uint32_t>(*wide);
        if (letter >= 0xD800 && letter < 0xDC00 && wide[1] != 0)
            letter = 0x10000 + ((letter & 0x3FFU) << 10U) + (static_cast<std::uint32_t>(*++wide) & 0x3FFU);
        const bool is_byte = letter < 0x80 || (letter >= 0xDC80 && letter <= 0xDCFF);
        const unsigned trailing = is_byte ? 0U : 1U + (letter >= 0x800 ? 1U : 0U) + (letter >= 0x10000 ? 1U : 0U);
        bytes += static_cast<char>(is_byte ? letter : (0xFF80U >> trailing) | (letter >> (6 * trailing)));
        for (unsigned i = trailing; i-- > 0;) bytes += static_cast<char>(0x80U | ((letter >> (6 * i)) & 0x3FU));
    }
    return bytes;
}

/// The value of a legacy global, or the argument of a legacy call; empty if there is none.
PREFLIGHT_COLD inline text legacy_value(std::string_view key) noexcept {
    if (const std::size_t index = find_word(global_names, key); index < global_count)
        return to_text(legacy_global_at(index));
    const wchar_t* wide = nullptr;
    if (same(key, "Py_SetProgramName")) wide = Py_GetProgramName();
    if (same(key, "Py_SetPythonHome")) wide = Py_GetPythonHome();
    // Py_GetPath also gives what an earlier run computed. Only Py_SetPath leaves the prefix empty.
    if (same(key, "Py_SetPath") && Py_GetPrefix() != nullptr && *Py_GetPrefix() == 0) wide = Py_GetPath();
    return encode_early(wide);
}

/// Forgets the paths that CPython keeps from one run to the next.
inline void forget_paths() noexcept { Py_SetPath(nullptr); }

} // namespace preflight::cpython::detail

#if defined(__GNUC__)
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma warning(pop)
#endif
