#pragma once

#include <preflight/core/environment.hpp>

#include <cstdlib>

#if defined(__APPLE__)
#include <crt_externs.h>
#elif !defined(_WIN32)
extern "C" char** environ; // NOLINT(readability-redundant-declaration): POSIX leaves declaring it to the program
#endif

namespace preflight {

/// The variables of this process. The index is good until the environment changes.
inline variable_index process_variables() noexcept {
#if defined(__APPLE__)
    char** entries = *_NSGetEnviron();
#elif defined(_WIN32)
    char** entries = _environ;
#else
    char** entries = environ;
#endif
    variable_index index;
    std::size_t count = 0;
    while (entries != nullptr && entries[count] != nullptr) ++count;
    index.reserve(count);
    for (std::size_t i = 0; i < count; ++i) index.add(entries[i]);
    return index;
}

} // namespace preflight
