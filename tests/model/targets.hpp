#pragma once

#include "../support/check.hpp"

#include <preflight/cpython/model.hpp>

namespace cpy = preflight::cpython;

inline constexpr cpy::target posix{.version = {3, 14}};
inline constexpr cpy::target old_posix{.version = {3, 11}};
inline constexpr cpy::target windows{.version = {3, 14}, .os = cpy::os::windows};
inline constexpr cpy::target ios{.version = {3, 14}, .os = cpy::os::ios};
inline constexpr cpy::target android{.version = {3, 13}, .os = cpy::os::android};
inline constexpr cpy::target free_threaded{.version = {3, 14}, .free_threaded = true};

/// A machine with a whole Python 3.14 in /opt/app.
constexpr cpy::machine installed() {
    cpy::machine machine;
    machine.library("/opt/app/lib/libpython3.14.so").process("/opt/app/host").executable("/opt/app/bin/python3.14");
    for (const char* module :
         {"os", "encodings/__init__", "encodings/aliases", "encodings/utf_8", "encodings/utf_8_sig"})
        machine.file(pf::concat({"/opt/app/lib/python3.14/", module, ".py"}));
    return machine.directory("/opt/app/lib/python3.14/lib-dynload");
}
