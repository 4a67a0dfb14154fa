#pragma once

#include <preflight/cpython/embed/file.hpp>
#include <preflight/cpython/embed/object.hpp>

// Keeping environment variables from CPython for the length of a call.
namespace preflight::cpython::detail {

/// The variables that are given to `hide` stay unset until this is destroyed.
class hidden_variables {
public:
    hidden_variables() = default;
    hidden_variables(const hidden_variables&) = delete;
    hidden_variables& operator=(const hidden_variables&) = delete;
    PREFLIGHT_COLD ~hidden_variables() {
        for (std::size_t i = 0; i < saved_.size(); i += 2)
            system::set_variable(saved_[i].c_str(), {saved_[i + 1], true});
    }

    PREFLIGHT_COLD void hide(const text& key) noexcept {
        list<text> storage;
        const lookup now = system::variable(key, storage);
        if (!now.found) return;
        saved_.push_back(key);
        saved_.push_back(now.value);
        system::set_variable(key.c_str(), {});
    }

    /// CPython's path search obeys these two even when isolated, and removes one of them.
    PREFLIGHT_COLD void hide_launcher() noexcept {
        hide("PYTHONEXECUTABLE");
        hide("__PYVENV_LAUNCHER__");
    }

    /// os.environ is a copy, which a new interpreter may have made while the variables were hidden.
    PREFLIGHT_COLD void show_to_python() const noexcept {
        for (std::size_t i = 0; i < saved_.size(); i += 2) {
            const object key(PyUnicode_FromString(saved_[i].c_str()));
            const object value(PyUnicode_DecodeFSDefault(saved_[i + 1].c_str()));
            if (key && value) import("os").attribute("environ").call("__setitem__", key.get(), value.get());
            PyErr_Clear();
        }
    }

private:
    list<text> saved_; ///< each name, then its value
};

} // namespace preflight::cpython::detail
