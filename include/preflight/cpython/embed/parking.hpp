#pragma once

#include <preflight/cpython/embed/system/posix.hpp>
#include <preflight/cpython/embed/system/windows.hpp>

namespace preflight::cpython::detail {

#if PY_VERSION_HEX < 0x030E0000 && !defined(_WIN32)
/// Calls libpython. At shutdown it ends a daemon thread by unwinding its stack, which `noexcept` would turn into an
/// abort. This leaves the thread waiting instead, as later versions do.
template <class Function, class... Arguments>
PREFLIGHT_OUTLINE auto call_or_park(Function function, Arguments... arguments) {
    struct guard {
        bool has_returned = false;
        ~guard() {
            if (!has_returned && Py_IsInitialized() == 0) system::park();
        }
    } watching;
    auto outcome = function(arguments...);
    watching.has_returned = true;
    return outcome;
}
#else
template <class Function, class... Arguments>
PREFLIGHT_INLINE inline auto call_or_park(Function function, Arguments... arguments) {
    return function(arguments...);
}
#endif

} // namespace preflight::cpython::detail
