#pragma once

#include <preflight/core/name.hpp>
#include <preflight/core/result.hpp>
#include <preflight/cpython/embed/this_machine.hpp>

namespace preflight::cpython {

template <name Name>
struct builtin_module_t {
    static constexpr std::string_view key = Name.view();
    PyObject* (*initialize)();
};

/// A module that is part of the host. As an argument of `start`, it cannot be registered too late.
template <name Name>
[[nodiscard]] constexpr builtin_module_t<Name> builtin_module(PyObject* (*initialize)()) noexcept {
    return {initialize};
}

namespace detail {

/// The host's built-in modules, for one run. PyImport_AppendInittab would keep them for every later run as well.
class module_table {
public:
    void add(const char* module, PyObject* (*initialize)()) noexcept { added_.emplace_back() = {module, initialize}; }

    PREFLIGHT_COLD void check(list<problem>& found) const noexcept {
        for (const _inittab& each : added_) {
            if (PY_MINOR_VERSION == 11 && contains(each.name, '.')) {
                add_problem(found, severity::warning, "builtin-module",
                            "Python 3.11 looks for no built-in module inside a package, so {} will not import. Give it "
                            "a name without a dot, and import that from the package.",
                            {each.name});
            }
            if (each.initfunc != nullptr && !this_machine::is_built_in(each.name)) continue;
            add_problem(found, severity::error, "builtin-module", "The built-in module {} {}.",
                        {each.name, each.initfunc == nullptr ? "has a null function. Give its PyInit function"
                                                             : "is already in Python, whose own would win. Rename it"});
        }
    }

    PREFLIGHT_COLD void install() noexcept {
        if (added_.empty()) return;
        previous_ = PyImport_Inittab;
        for (const _inittab* entry = previous_; entry->name != nullptr; ++entry) added_.emplace_back() = *entry;
        added_.emplace_back();
        PyImport_Inittab = added_.begin();
    }

    /// For a Python that outlives this table.
    void keep() noexcept {
        static list<_inittab>* kept = nullptr; // never freed, since Python may run until the process ends
        if (previous_ != nullptr) kept = new list<_inittab>(std::move(added_));
        static_cast<void>(kept);
    }

    void remove() noexcept {
        if (previous_ != nullptr) PyImport_Inittab = exchanged(previous_, nullptr);
    }

private:
    list<_inittab> added_;
    _inittab* previous_ = nullptr;
};

} // namespace detail
} // namespace preflight::cpython
