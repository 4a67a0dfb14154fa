#pragma once

#include <preflight/core/environment.hpp>
#include <preflight/read/windows.hpp>

#include <cstdio>

#if defined(_WIN32)
#include <share.h>
#elif defined(__APPLE__)
#include <crt_externs.h>
#else
extern "C" char** environ; // NOLINT(readability-redundant-declaration): POSIX leaves declaring it to the program
#endif

// What both the layers and CPython's start take from this process.
namespace preflight {
namespace detail {

#if defined(__APPLE__)
inline char** environment_entries() noexcept { return *_NSGetEnviron(); }
#elif !defined(_WIN32)
inline char** environment_entries() noexcept { return environ; }
#endif

/// Child processes do not inherit the file, and others may have it open for writing.
inline std::FILE* open_for_reading(const text& path) noexcept {
#if defined(_WIN32)
    return ::_wfsopen(wide(path), L"rbN", _SH_DENYNO);
#else
    return std::fopen(path.c_str(), "rbe");
#endif
}

} // namespace detail

/// The variables of this process. `storage` is for systems that have to convert them. The index is good until that or
/// the environment changes.
inline variable_index process_variables([[maybe_unused]] list<text>& storage) noexcept {
#if defined(_WIN32)
    variable_index index(variable_index::letter_case::ignored);
    wchar_t* block = ::GetEnvironmentStringsW();
    if (block == nullptr) return index;
    for (const wchar_t* entry = block; *entry != 0; entry += std::char_traits<wchar_t>::length(entry) + 1)
        storage.push_back(detail::narrow(entry));
    ::FreeEnvironmentStringsW(block);
    for (const text& entry : storage) index.add(entry);
#else
    variable_index index;
    char** entries = detail::environment_entries();
    std::size_t count = 0;
    while (entries != nullptr && entries[count] != nullptr) ++count;
    index.reserve(count);
    for (std::size_t i = 0; i < count; ++i) index.add(entries[i]);
#endif
    return index;
}

} // namespace preflight
