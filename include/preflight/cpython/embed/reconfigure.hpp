#pragma once

#include <preflight/cpython/embed/session.hpp>

namespace preflight::cpython::detail {

/// The fields that a second initialization really changes, and the attribute of sys that each one replaces.
inline constexpr sys_name changeable[] = {{"optimization_level", ""},
                                          {"int_max_str_digits", ""},
                                          {"cpu_count", ""},
                                          {"module_search_paths_set", ""},
                                          {"write_bytecode", "dont_write_bytecode"},
                                          {"argv", "argv"},
                                          {"orig_argv", "orig_argv"},
                                          {"xoptions", "_xoptions"},
                                          {"module_search_paths", "path"},
                                          {"executable", "executable"},
                                          {"base_executable", "_base_executable"},
                                          {"prefix", "prefix"},
                                          {"exec_prefix", "exec_prefix"},
                                          {"base_prefix", "base_prefix"},
                                          {"base_exec_prefix", "base_exec_prefix"},
                                          {"pycache_prefix", "pycache_prefix"}};

/// A copy for the program, which may do anything with it, and so needs the whole table.
inline config predicted_config(const session& run) noexcept {
    config values = run.diagnosis.predicted;
    values.values().use_table(table_of<schema>);
    return values;
}

/// The configuration as the interpreter has it now. The GIL must be held.
PREFLIGHT_COLD inline config live_config(const session& run) noexcept {
    config values = predicted_config(run);
    read_sys_flags(values.values());
    if (Py_IsInitialized() != 0) read_sys_attributes(values.values(), std::size(sys_attributes));
    return values;
}

constexpr bool is_changeable(std::size_t position) noexcept {
    for (const sys_name& each : changeable)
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
        if (index == not_found || before[options].items.contains(after[options].items[index])) continue;
        add_problem(found, severity::error, "not-changeable", "{} is read only as Python starts. Set {} instead.",
                    {bound.name, after.field(bound.field).name});
    }
    return found;
}

/// Applies `after`, all of it or nothing. The GIL must be held.
PREFLIGHT_COLD inline result<> reconfigure(session& run, const store& before, const store& after) noexcept {
    if (Py_IsInitialized() == 0) return fail("Only the core has started. Call finish first.", "not-changeable");
    if (run.is_attached())
        return fail("An attached Python was configured by other code, whose settings would be lost. Change it there.",
                    "not-changeable");
    if (list<problem> found = problems_of_change(before, after); has_errors(found)) return failure{std::move(found)};

    // The initialization replaces all of these, and scripts may have changed them or hold references to them.
    struct saved {
        const char* attribute = "";
        object value;
    };
    list<saved> kept;
    // CPython would forget this flag, and parsing the first command line again would undo the change.
    if (before[field_id("warn_default_encoding").position].from.kind == source::command_line)
        return fail("A second initialization would switch -X warn_default_encoding off. Start without it.",
                    "not-changeable");
    kept.emplace_back() = {"warnoptions", sys_attribute("warnoptions")};
    store values = run.python.settled(run.diagnosis.predicted);
    for (const sys_name& each : changeable) {
        const std::size_t i = each.id.position;
        const bool changes = !before[i].same_value(after[i]);
        if (changes && i == field_id("xoptions").position) run.diagnosis.predicted.trace.unmerged_options.clear();
        if (changes || *each.attribute == '\0') values[i] = run.diagnosis.predicted.values()[i] = after[i];
        if (!changes && *each.attribute != '\0') kept.emplace_back() = {each.attribute, sys_attribute(each.attribute)};
    }
    result<> outcome = run.python.initialize(values);
    for (const saved& each : kept)
        if (each.value) PySys_SetObject(each.attribute, each.value.get());
    return outcome;
}

} // namespace preflight::cpython::detail
