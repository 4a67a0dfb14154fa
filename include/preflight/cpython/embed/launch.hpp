#pragma once

#include <preflight/cpython/embed/collector_pause.hpp>
#include <preflight/cpython/embed/legacy.hpp>
#include <preflight/cpython/embed/live.hpp>
#include <preflight/cpython/embed/outcome.hpp>
#include <preflight/cpython/embed/process.hpp>
#include <preflight/cpython/embed/variables.hpp>
#include <preflight/cpython/model/paths/own_fields.hpp>

namespace preflight::cpython::detail {

/// CPython makes imports lazy only once site has run, which after a pause is too early.
class eager_imports {
#if PY_VERSION_HEX >= 0x030F0000
public:
    eager_imports() noexcept { PyImport_SetLazyImportsMode(PyImport_LAZY_NORMAL); }
    eager_imports(const eager_imports&) = delete;
    eager_imports& operator=(const eager_imports&) = delete;
    ~eager_imports() {
        if (mode_ != PyImport_LAZY_NORMAL) PyImport_SetLazyImportsMode(mode_);
    }

private:
    PyImport_LazyImportsMode mode_ = PyImport_GetLazyImportsMode();
#endif
};

/// The calls to libpython that make up a start, with the pauses between them. Only public functions are used: a pause
/// is an initialization that leaves something out, and a second one that puts it back.
class launch {
public:
    explicit launch(const store& settings) noexcept : handed(settings) {}

    store handed; ///< the settings, with the library's own fields turned into CPython's
    bool pauses_before_site = false;

    [[nodiscard]] PREFLIGHT_INLINE bool is_broken() const noexcept { return is_broken_; }
    [[nodiscard]] PREFLIGHT_INLINE bool has_core() const noexcept { return has_core_; }

    /// Takes over what PySys_AddXOption and PySys_AddWarnOption were given, since only the first initialization would
    /// see it.
    PREFLIGHT_COLD void adopt_early_options(resolution& predicted) noexcept {
        PyConfig early;
        PyConfig_InitIsolatedConfig(&early);
        PyConfig_Read(&early);
        store* const both[] = {&handed, &predicted.values()};
        for (store* values : both) {
            list<text> filters;
            for (Py_ssize_t i = 0; i < early.warnoptions.length; ++i)
                filters.push_back(encode_early(early.warnoptions.items[i]));
            filters.append(items(*values, "warnoptions"));
            items(*values, "warnoptions") = std::move(filters);
            for (Py_ssize_t i = 0; i < early.xoptions.length; ++i)
                items(*values, "xoptions").push_back(encode_early(early.xoptions.items[i]));
        }
        PyConfig_Clear(&early);
    }

    PREFLIGHT_COLD result<> start_core() noexcept {
        number(handed, "_init_main") = 0;
        return initialize(handed);
    }

    PREFLIGHT_COLD result<> start_main(const resolution& predicted) noexcept {
        number(handed, "_init_main") = 1;
        const trace& found = predicted.trace;
        // A ._pth file would switch site back on, and a second initialization forgets Py_SetPath. In both cases
        // CPython is given the outcome of the path search instead.
        is_pinned_ = (pauses_before_site && !found.pth_file.empty()) || (has_core_ && found.has_legacy_path);
        pauses_before_site = pauses_before_site || is_pinned_;
        hidden_variables hidden;
        if (found.hides_launcher || is_pinned_) hidden.hide_launcher();
        // This pays for the second initialization.
        const collector_pause paused(pauses_before_site && !has_core_, predicted.values());
        result<> outcome = pauses_before_site ? start_without_site(predicted) : initialize(handed);
        if (outcome) hidden.show_to_python();
        return outcome;
    }

    /// The configuration to initialize from when CPython is not to parse or search again.
    [[nodiscard]] PREFLIGHT_COLD store settled(const resolution& predicted) const noexcept {
        store values = predicted.values();
        if (number(values, "parse_argv") != 0) number(values, "parse_argv") = 2;
        if (!predicted.trace.unmerged_options.empty()) items(values, "xoptions") = predicted.trace.unmerged_options;
        if (const std::size_t i = field_id("executable").position; predicted.trace.lacks_executable)
            values[i] = handed[i];
        return values;
    }

    /// Tells the interpreter its whole search path, for sub-interpreters to inherit, and whether it is to have site.
    PREFLIGHT_COLD result<> resume(resolution& predicted, void (*repeat_flag)(store&)) noexcept {
        const store& wanted = predicted.values();
        store values = settled(predicted);
        if (!is_pinned_) read_sys_attributes(values, std::size(sys_attributes));
        items(values, "module_search_paths") = with_added_paths(wanted, items(values, "module_search_paths"));
        if (repeat_flag != nullptr && !is_pinned_) repeat_flag(values);
        if (is_pinned_) forget_paths(); // what the search found on its own would fill the fields that are to be unset

        if (wanted[field_id("site_dirs").position].items.empty()) return initialize(values);

        // While sys.flags.no_site is on, importing site does not run it.
        const std::int64_t site_import = exchanged(number(values, "site_import"), 0);
        if (result<> outcome = initialize(values); !outcome) return outcome;
        has_site_module_ = true;
        [[maybe_unused]] const eager_imports eager;
        const object site = import("site");
        for (const text& directory : wanted[field_id("site_dirs").position].items) {
            const object path(site ? PyUnicode_DecodeFSDefault(directory.c_str()) : nullptr);
            if (!path || !site.call("addsitedir", path.get())) return python_failure("site_dirs could not be added");
        }
        read_sys_attributes(values, 1);
        items(predicted.values(), "module_search_paths") = items(values, "module_search_paths");
        read_digit_limit(values);
        number(values, "site_import") = site_import;
        const kept_attributes kept;
        return initialize(values);
    }

    PREFLIGHT_COLD result<> import_site() const noexcept {
        [[maybe_unused]] const eager_imports eager;
        const object site = import("site");
        if (!site || (has_site_module_ && !site.call("main"))) return python_failure("site could not be run");
        return {};
    }

    /// Finalizes whatever has been started, so that the process can start Python again. False if output was lost.
    PREFLIGHT_COLD bool finalize() noexcept {
        if (is_broken_) return true;
        if (Py_IsInitialized() == 0) {
            // Only a complete interpreter can be finalized. Without importlib, completing one takes no files.
            number(handed, "_install_importlib") = number(handed, "parse_argv") = 0;
            number(handed, "_init_main") = 1;
            if (!initialize(handed)) return true;
        } else {
            note_imports();
        }
        has_core_ = false;
        note_finalizer(PyThread_get_thread_ident());
        const bool is_flushed = Py_FinalizeEx() == 0;
        note_finalizer(0);
        ++history.finalizations;
        return is_flushed;
    }

    PREFLIGHT_COLD result<> initialize(const store& values) noexcept {
        filled_config filled(values);
        // Only a start that runs site here keeps the hook for a second arena, and that has no other hook below it.
        const bool fills_more = PY_MINOR_VERSION >= 13 && is_on(values, "_init_main") && is_on(values, "site_import");
        first_arenas::bytes_left = first_arenas::arena_size / 8 * (fills_more ? 11 : 8);
        const arena_hook<first_arenas> prefault(first_arenas::is_supported && !history.has_run);
        // From 3.13 on the path search brings PYTHONDEBUG=2 down to 1, and a running Python does not search again.
        hidden_variables hidden;
        if (PY_MINOR_VERSION >= 13 && Py_IsInitialized() != 0 && is_on(values, "use_environment"))
            hidden.hide("PYTHONDEBUG");
        result<> outcome = outcome_of(filled.pass_to(Py_InitializeFromConfig), true);
        has_core_ = PyGILState_GetThisThreadState() != nullptr;
        if (has_core_) note_start(values);
        is_broken_ = !outcome && has_core_ && Py_IsInitialized() == 0;
        return outcome;
    }

private:
    PREFLIGHT_COLD result<> start_without_site(const resolution& predicted) noexcept {
        store values = is_pinned_ ? settled(predicted) : handed;
        number(values, "site_import") = 0;
        if (!predicted.trace.has_legacy_path || !is_pinned_) return initialize(values);

        // Until `resume`, stand-ins keep CPython from the start-up files, as Py_SetPath did. From 3.14 on, it looks
        // for pyvenv.cfg beside the executable even if it has a home.
        if (cell& home = values[field_id("home").position]; home.string.empty()) {
            home.string = "/";
            home.is_unset = false;
        }
        if (PY_MINOR_VERSION < 14) return initialize(values);
        const text executable = exchanged(values[field_id("executable").position].string, text("/"));
        result<> outcome = initialize(values);
        if (outcome) PySys_SetObject("executable", object(PyUnicode_DecodeFSDefault(executable.c_str())).get());
        return outcome;
    }

    static std::int64_t& number(store& values, field_id id) noexcept { return values[id.position].number; }
    static list<text>& items(store& values, field_id id) noexcept { return values[id.position].items; }

    bool has_core_ = false;
    bool is_pinned_ = false;
    bool is_broken_ = false;
    bool has_site_module_ = false;
};

} // namespace preflight::cpython::detail
