#pragma once

#include <preflight/cpython/embed/session.hpp>

namespace preflight::cpython::detail {

/// Besides these, a second initialization really changes the fields of `sys_attributes`, except for the next list.
inline constexpr field_id changeable[] = {"optimization_level", "int_max_str_digits", "cpu_count",
                                          "module_search_paths_set"};
inline constexpr field_id only_shown[] = {"platlibdir", "stdlib_dir", "warnoptions"};

/// Keeps readers from a session's configuration while it changes, where no GIL does.
class configuration_lock {
public:
    configuration_lock() noexcept {
        // Letting go of the thread state keeps the holder from waiting for this thread, should it stop the world.
        while (header_target.free_threaded && !latch_.try_take()) PyEval_RestoreThread(PyEval_SaveThread());
    }
    configuration_lock(const configuration_lock&) = delete;
    configuration_lock& operator=(const configuration_lock&) = delete;
    ~configuration_lock() { latch_.release(); }

private:
    static inline latch latch_;
};

/// A copy for the program, which may do anything with it, and so needs the whole table.
inline config predicted_config(const session& run) noexcept {
    config values = run.diagnosis.predicted;
    values.values().use_table(table_of<schema>);
    return values;
}

/// Adds the entries that scripts have put in sys._xoptions.
PREFLIGHT_COLD inline void read_added_options(list<text>& options) noexcept {
    const object reported = sys_attribute("_xoptions").call("copy");
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t place = 0; reported && PyDict_Next(reported.get(), &place, &key, &value) != 0;) {
        const text name = encode(key);
        if (name.empty() || find_option(options.view(), name) != not_found) continue;
        options.push_back(value == Py_True ? name : concat({name, "=", encode(object(PyObject_Str(value)).get())}));
    }
    PyErr_Clear();
}

/// The configuration as the interpreter has it now. The GIL must be held.
PREFLIGHT_COLD inline config live_config(const session& run) noexcept {
    config values = predicted_config(run);
    read_sys_flags(values.values());
    read_added_options(values.values()[field_id("xoptions").position].items);
    if (Py_IsInitialized() != 0) read_sys_attributes(values.values(), std::size(sys_attributes));
    return values;
}

constexpr bool is_changeable(std::size_t position) noexcept {
    for (const field_id id : only_shown)
        if (id.position == position) return false;
    for (const field_id id : changeable)
        if (id.position == position) return true;
    for (const sys_name& each : sys_attributes)
        if (each.id.position == position) return true;
    return false;
}

/// The problems of going from `before` to `after`, where only the fields that differ count as chosen.
PREFLIGHT_COLD inline list<problem> problems_of_change(const store& before, const store& after) noexcept {
    store changes(after.table(), after.facts());
    changes.rejected() = after.rejected();
    for (const text& rule : after.waivers()) changes.waive(rule);
    list<problem> found;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (before[i].same_value(after[i])) {
            changes.forget(i);
            continue;
        }
        changes[i] = after[i];
        if (is_changeable(i)) continue;
        add_problem(found, severity::error, "not-changeable",
                    "{} cannot be applied to a running interpreter. Finalize it, and start it again with that value.",
                    {after.show(i)});
    }
    find_problems(changes, rules_of<schema>, found);
    const std::size_t options = field_id("xoptions").position;
    for (const binding& bound : bindings) {
        if (bound.channel != channel::option || !bound.how.where.holds(after.facts())) continue;
        const std::size_t index = find_option(after[options].items.view(), option_key(bound));
        if (index == not_found) continue;
        const bool is_new = !before[options].items.contains(after[options].items[index]);
        if (!is_new && (!after[bound.field].is_unset || before[bound.field].is_unset)) continue;
        add_problem(found, severity::error, "not-changeable",
                    is_new ? "{} is read only as Python starts. Set {} instead."
                           : "{} would set {} again. Take it out of xoptions as well.",
                    {bound.name, after.field(bound.field).name});
    }
    return found;
}

/// Initializes once more, which changes what differs between `before` and `after`, and nothing else.
PREFLIGHT_COLD inline result<> initialize_again(session& run, const store& before, const store& after) noexcept {
    if (Py_IsInitialized() == 0) return fail("Only the core has started. Call finish first.", "not-changeable");
    if (run.is_attached())
        return fail("An attached Python was configured by other code, whose settings would be lost. Change it there.",
                    "not-changeable");
    // CPython takes this flag from its sources alone, and parsing the first command line again would undo the change.
    const bool warns = is_on(before, "warn_default_encoding");
    if (warns && !is_on(before, "use_environment"))
        return fail("A second initialization would switch -X warn_default_encoding off. Start without it.",
                    "not-changeable");

    resolution changed = run.diagnosis.predicted;
    store& wanted = changed.values();
    for (const sys_name& each : sys_flags) // from 3.14 on, PyConfig_Set changes them
        if (each.id.position != field_id("write_bytecode").position)
            wanted[each.id.position] = before[each.id.position];
    read_digit_limit(wanted);
    kept_attributes kept;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (before[i].same_value(after[i])) continue;
        if (i == field_id("xoptions").position) changed.trace.unmerged_options.clear();
        wanted[i] = after[i];
        kept.let_change(i);
    }
    store values = run.python.settled(changed);
    if (const std::size_t i = field_id("executable").position; !before[i].same_value(after[i])) {
        values[i] = after[i];
        changed.trace.lacks_executable = false;
    }

    // Variables have had their say, and what scripts have set since is meant for child processes.
    hidden_variables hidden;
    for (const binding& bound : bindings)
        if (bound.channel == channel::variable && is_on(before, "use_environment")) hidden.hide(bound.name);
    if (warns) system::set_variable("PYTHONWARNDEFAULTENCODING", {"1", true});
    result<> outcome = run.python.initialize(values);
    if (warns) system::set_variable("PYTHONWARNDEFAULTENCODING", {});
    if (!outcome) return outcome;
    // In place, since the program may hold a reference to a cell that has not changed.
    for (std::size_t i = 0; i < wanted.size(); ++i)
        if (cell& value = run.diagnosis.predicted.values()[i]; !value.same_value(wanted[i])) value = wanted[i];
    run.diagnosis.predicted.trace.unmerged_options = changed.trace.unmerged_options;
    run.diagnosis.predicted.trace.lacks_executable = changed.trace.lacks_executable;
    return outcome;
}

/// Applies `after`, all of it or nothing. The GIL must be held.
PREFLIGHT_COLD inline result<> reconfigure(session& run, const store& after) noexcept {
    const configuration_lock lock;
    const config before = live_config(run);
    if (list<problem> found = problems_of_change(before.values(), after); has_errors(found))
        return failure{std::move(found)};
    return initialize_again(run, before.values(), after);
}

/// From 3.13 on, sub-interpreters get the entry that the python command puts first in sys.path.
PREFLIGHT_COLD inline void share_first_path(session& run, const text& entry) noexcept {
    if (PY_MINOR_VERSION < 13) return;
    const configuration_lock lock;
    const config before = live_config(run);
    store after = before.values();
    store_text(after.field(field_id("sys_path_0").position), after[field_id("sys_path_0").position], entry);
    static_cast<void>(initialize_again(run, before.values(), after));
}

} // namespace preflight::cpython::detail
