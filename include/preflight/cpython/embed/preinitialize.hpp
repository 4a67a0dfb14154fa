#pragma once

#include <preflight/cpython/embed/legacy.hpp>
#include <preflight/cpython/embed/outcome.hpp>
#include <preflight/cpython/embed/structs.hpp>
#include <preflight/cpython/model/resolution.hpp>

#include <clocale>

namespace preflight::cpython::detail {

/// After a pre-initialization that did nothing, because other code had done it first.
PREFLIGHT_COLD inline void check_preinitialized(resolution& predicted, bool has_utf8, list<problem>& found) noexcept {
    store& wanted = predicted.values();
    cell& mode = wanted[field_id("utf8_mode").position];
    const bool loses_mode = (mode.number > 0) != has_utf8 && (mode.from.is_chosen() || !has_utf8);
    const bool loses_locale =
        is_on(wanted, "configure_locale") && !same(predicted.trace.locale, std::setlocale(LC_CTYPE, nullptr));
    field_id lost = loses_locale ? field_id("configure_locale") : field_id("allocator");
    if (loses_mode) lost = "utf8_mode";
    if (!wanted[lost.position].is_unset && !wanted.waives("preinitialized")) {
        const bool was_asked_for = mode.from.is_chosen() || mode.from.kind == source::baseline;
        add_problem(found, loses_mode && was_asked_for ? severity::error : severity::warning, "preinitialized",
                    "{} has no effect, since Python was pre-initialized before this start. Leave out the earlier "
                    "Py_PreInitialize, PyConfig_SetString or to_raw, or give it the same value.",
                    {wanted.show(lost.position)});
    }
    mode.number = has_utf8 ? 1 : 0;
}

/// Pre-initializes, and adds to `found` what other code has settled by doing that first.
PREFLIGHT_COLD inline result<> preinitialize(const store& handed, resolution& predicted,
                                             list<problem>& found) noexcept {
    // A pre-initialization that takes effect writes Py_UTF8Mode. The compat preset reads it first, if it is on.
    int& mode = legacy_global_at(utf8_global);
    const int earlier = mode;
    if (earlier <= 0 || handed[field_id("_config_init").position].number != 1) mode = -1;
    result<> outcome = outcome_of(preinitialize(handed));
    if (mode < 0) {
        mode = earlier;
        if (outcome) check_preinitialized(predicted, earlier > 0, found);
    }
    return outcome;
}

} // namespace preflight::cpython::detail
