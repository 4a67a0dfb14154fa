#pragma once

#include <preflight/cpython/embed/legacy.hpp>
#include <preflight/cpython/embed/this_machine.hpp>

namespace preflight::cpython::detail {

/// The signals and legacy globals, which Python may change in the host's process, and the means to put them back. What
/// the host itself changes while Python runs is left as it is.
class host_state {
public:
    PREFLIGHT_COLD void before_start(bool installs_handlers, bool ignores_sigpipe) noexcept {
        for (std::size_t i = 0; i < global_count; ++i) globals_[i] = legacy_global_at(i);
        for (int number = 1; number < NSIG; ++number) running_[number] = original_[number].read(number);
        installs_handlers_ = installs_handlers;
        ignores_sigpipe_ = ignores_sigpipe || installs_handlers;
        if (ignores_sigpipe) system::ignore_sigpipe();
    }

    /// Finalizing resets each signal that Python once took, even if the host has taken it since.
    PREFLIGHT_COLD void before_finalizing() noexcept {
        for (int number = 1; number < NSIG; ++number) {
            system::signal_action now;
            const system::signal_handler handler = running_[number] = now.read(number);
            if (handler == original_[number].handler() || is_ignored_by_start(number, handler)) continue;
            if (!is_in_libpython(handler)) original_[number] = now;
        }
    }

    /// Where libpython is part of the program, a handler is known for Python's only by finalizing having removed it.
    PREFLIGHT_COLD void restore(bool is_finalized) noexcept {
        for (int number = 1; number < NSIG; ++number) {
            const system::signal_handler now = system::signal_action().read(number);
            const bool was_reset = now != running_[number] && (now == SIG_DFL || is_in_libpython(now));
            const bool is_pythons = was_reset || !is_finalized || is_ignored_by_start(number, now);
            if (is_pythons && now != original_[number].handler()) original_[number].restore(number);
        }
        for (std::size_t i = 0; i < global_count; ++i) legacy_global_at(i) = globals_[i];
    }

private:
    PREFLIGHT_COLD static bool is_in_libpython(system::signal_handler handler) noexcept {
        return handler != SIG_IGN && handler != SIG_DFL &&
               system::path_of_image(reinterpret_cast<const void*>(handler)).value ==
                   system::path_of_image(in_libpython()).value;
    }
    [[nodiscard]] bool is_ignored_by_start([[maybe_unused]] int number, system::signal_handler handler) const noexcept {
#if defined(SIGXFSZ)
        return handler == SIG_IGN && (number == SIGPIPE ? ignores_sigpipe_ : number == SIGXFSZ && installs_handlers_);
#else
        return static_cast<void>(handler), false;
#endif
    }

    system::signal_action original_[NSIG];
    system::signal_handler running_[NSIG]{};
    int globals_[global_count]{};
    bool installs_handlers_ = false;
    bool ignores_sigpipe_ = false;
};

/// The first import of `signal` takes SIGINT, whatever install_signal_handlers says. This is that import, undone.
PREFLIGHT_COLD inline void leave_sigint_alone() noexcept {
    const object module = import("_signal");
    const object number(PyLong_FromLong(SIGINT));
    const object handler = module.call("getsignal", number.get());
    if (handler && handler.get() == module.attribute("default_int_handler").get())
        module.call("signal", number.get(), module.attribute("SIG_DFL").get());
    PyErr_Clear();
}

} // namespace preflight::cpython::detail
