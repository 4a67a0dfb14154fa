#pragma once

#include <preflight/cpython/embed/file.hpp>
#include <preflight/cpython/embed/legacy.hpp>

namespace preflight::cpython::detail {

/// A variable's value at one time, to be put back later.
class saved_variable {
public:
    constexpr explicit saved_variable(const char* key) noexcept : key_(key) {}

    PREFLIGHT_COLD void save(bool hides) noexcept {
        list<text> storage;
        const lookup now = system::variable(key_, storage);
        value_ = now.value;
        was_set_ = now.found;
        if (hides && was_set_) system::set_variable(key_, {});
    }
    PREFLIGHT_COLD void restore() const noexcept {
        list<text> storage;
        const lookup now = system::variable(key_, storage);
        if (now.found != was_set_ || !same(now.value, value_)) system::set_variable(key_, {value_, was_set_});
    }

    /// os.environ is a copy, which Python may have made while the variable was hidden.
    PREFLIGHT_COLD void restore_in_python() const noexcept {
        if (!was_set_ || Py_IsInitialized() == 0 || PyErr_Occurred() != nullptr) return;
        const object key(PyUnicode_FromString(key_));
        const object value(PyUnicode_DecodeFSDefault(value_.c_str()));
        if (key && value) import("os").attribute("environ").call("__setitem__", key.get(), value.get());
        PyErr_Clear();
    }

private:
    const char* key_;
    text value_;
    bool was_set_ = false;
};

/// Keeps two variables from CPython's path search, which obeys them even when isolated, and removes one of them.
class launcher_variables {
public:
    PREFLIGHT_COLD explicit launcher_variables(bool hides) noexcept : hides_(hides) {
        for (saved_variable& each : variables_)
            if (hides) each.save(true);
    }
    launcher_variables(const launcher_variables&) = delete;
    launcher_variables& operator=(const launcher_variables&) = delete;
    PREFLIGHT_COLD ~launcher_variables() {
        for (const saved_variable& each : variables_) {
            if (!hides_) continue;
            each.restore();
            each.restore_in_python();
        }
    }

private:
    saved_variable variables_[2]{saved_variable("PYTHONEXECUTABLE"), saved_variable("__PYVENV_LAUNCHER__")};
    bool hides_;
};

/// What Python may change in the host's process, and the means to put it back. What the host itself changes while
/// Python runs is left as it is.
class host_state {
public:
    PREFLIGHT_COLD void before_start(bool configures_locale) noexcept {
        for (std::size_t i = 0; i < global_count; ++i) globals_[i] = legacy_global_at(i);
        for (int number = 1; number < NSIG; ++number) original_[number].read(number);
        if (!configures_locale) return;
        locale_ = std::setlocale(LC_ALL, nullptr);
        locale_variable_.save(false);
    }

    PREFLIGHT_COLD void after_start() noexcept {
        read(started_);
        if (!locale_.empty()) started_locale_ = std::setlocale(LC_ALL, nullptr);
        has_started_ = true;
    }

    PREFLIGHT_COLD void before_finalizing() noexcept {
        if (!has_started_) after_start();
        read(running_);
        has_finalized_ = true;
    }

    PREFLIGHT_COLD void restore() noexcept {
        if (!has_finalized_) before_finalizing();
        for (int number = 1; number < NSIG; ++number) {
            const system::signal_handler now = system::signal_action().read(number);
            const bool is_pythons = now != running_[number] || now == started_[number];
            if (is_pythons && now != original_[number].handler()) original_[number].restore(number);
        }
        for (std::size_t i = 0; i < global_count; ++i) legacy_global_at(i) = globals_[i];
        if (locale_.empty()) return;
        locale_variable_.restore();
        if (same(started_locale_, std::setlocale(LC_ALL, nullptr))) std::setlocale(LC_ALL, locale_.c_str());
    }

private:
    PREFLIGHT_COLD static void read(system::signal_handler* handlers) noexcept {
        for (int number = 1; number < NSIG; ++number) handlers[number] = system::signal_action().read(number);
    }

    system::signal_action original_[NSIG];
    system::signal_handler started_[NSIG]{};
    system::signal_handler running_[NSIG]{};
    int globals_[global_count]{};
    text locale_;
    text started_locale_;
    saved_variable locale_variable_{"LC_CTYPE"};
    bool has_started_ = false;
    bool has_finalized_ = false;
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
