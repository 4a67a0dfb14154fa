#pragma once

#include <preflight/cpython/embed/host.hpp>
#include <preflight/cpython/embed/live.hpp>
#include <preflight/cpython/embed/process.hpp>
#include <preflight/cpython/model/paths/own_fields.hpp>
#include <preflight/cpython/model/paths/settle.hpp>
#include <preflight/cpython/model/stages.hpp>

namespace preflight::cpython::detail {

/// A failure inside libpython, with the pending exception and the stage that the status points at.
PREFLIGHT_COLD inline result<> outcome_of(const PyStatus& status, bool may_have_exception = false) noexcept {
    if (PyStatus_Exception(status) == 0) return {};
    if (PyStatus_IsExit(status) != 0) return failure{.exit_code = status.exitcode, .is_exit = true};
    const text words = concat({status.func == nullptr ? "" : status.func, status.func == nullptr ? "" : ": ", status.err_msg});
    text exception;
    if (may_have_exception && PyGILState_GetThisThreadState() != nullptr) exception = take_exception_text();
    failure error = fail(format("{}{}{}", {words, exception.empty() ? "." : ". ", exception}), "libpython");
    for (std::size_t i = 0; may_have_exception && i < stages.size; ++i) {
        for (pieces word(stage_rows.items[i].action.failure_words, ' '); word.next();)
            if (contains(words, *word)) error.stage = stages.shape.stages[i].name;
    }
    return error;
}

PREFLIGHT_COLD inline result<> python_failure(const char* doing) noexcept {
    return fail(format("{}: {}", {doing, take_exception_text()}), "libpython");
}

/// The calls to libpython that make up a start, with the pauses between them. Only public functions are used: a pause
/// is an initialization that leaves something out, and a second one that puts it back.
class launch {
public:
    PREFLIGHT_COLD explicit launch(const store& settings) noexcept : handed(settings), read(settings) {}

    store handed; ///< the settings, with the library's own fields turned into CPython's
    store read;   ///< what PyConfig_Read made of them
    bool pauses_before_site = false;

    [[nodiscard]] bool has_core() const noexcept { return has_core_; }
    [[nodiscard]] bool is_broken() const noexcept { return is_broken_; }

    PREFLIGHT_COLD result<> read_config() noexcept {
        filled_config filled(handed);
        result<> outcome = outcome_of(filled.pass_to(PyConfig_Read));
        read = handed;
        if (outcome) read_members(read, offsets<PyConfig>.view(), filled.get());
        return outcome;
    }

    PREFLIGHT_COLD result<> start_core() noexcept {
        store values = settings();
        number(values, "_init_main") = 0;
        return initialize(values);
    }

    PREFLIGHT_COLD result<> start_main(const resolution& predicted) noexcept {
        number(read, "_init_main") = number(handed, "_init_main") = 1;
        const trace& found = predicted.trace;
        // A ._pth file would switch site back on, and a second initialization forgets Py_SetPath.
        if ((pauses_before_site && !found.pth_file.empty()) || (has_core_ && found.has_legacy_path)) {
            read = predicted.values();
            number(read, "parse_argv") = number(read, "warn_default_encoding") = 0;
        }
        store values = settings();
        if (pauses_before_site) number(values, "site_import") = 0;
        const launcher_variables hidden(found.hides_launcher);
        return initialize(values);
    }

    /// Tells the interpreter its whole search path, for sub-interpreters to inherit, and whether it is to have site.
    PREFLIGHT_COLD result<> resume(const resolution& predicted) noexcept {
        store values = settings();
        const store& wanted = predicted.values();
        read_sys_attributes(values, path_attributes);
        // The path search and the codecs filled these in, and sys does not show them.
        constexpr field_id unseen[] = {"program_name", "home", "filesystem_encoding", "stdio_encoding", "_is_python_build"};
        for (const field_id id : unseen) values[id.position] = wanted[id.position];
        list<text>& paths = values[field_id("module_search_paths").position].items;
        paths = with_added_paths(wanted, paths);
        const std::int64_t parse_argv = number(values, "parse_argv");
        if (!is_unread()) flatten_flags(values);
        number(values, "parse_argv") = parse_argv;

        if (const list<text>& site_dirs = wanted[field_id("site_dirs").position].items; !site_dirs.empty()) {
            // While sys.flags.no_site is on, importing site does not run it.
            const std::int64_t site_import = std::exchange(number(values, "site_import"), 0);
            if (result<> outcome = initialize(values); !outcome) return outcome;
            has_site_module_ = true;
            const object site = import("site");
            for (const text& directory : site_dirs) {
                const object path(site ? PyUnicode_DecodeFSDefault(directory.c_str()) : nullptr);
                if (!path || !site.call("addsitedir", path.get())) return python_failure("site_dirs could not be added");
            }
            read_sys_attributes(values, 1);
            number(values, "site_import") = site_import;
        }
        return initialize(values);
    }

    PREFLIGHT_COLD result<> import_site() const noexcept {
        const object site = import("site");
        if (!site || (has_site_module_ && !site.call("main"))) return python_failure("site could not be run");
        return {};
    }

    /// Finalizes whatever has been started, so that the process can start Python again. False if output was lost.
    PREFLIGHT_COLD bool finalize() noexcept {
        if (is_broken_) return true;
        if (Py_IsInitialized() == 0) {
            // Only a complete interpreter can be finalized. Without importlib, completing one takes no files.
            number(read, "_install_importlib") = number(read, "parse_argv") = 0;
            number(read, "_init_main") = 1;
            if (!initialize(read)) return true;
        } else {
            note_imports();
        }
        has_core_ = false;
        return Py_FinalizeEx() == 0;
    }

    PREFLIGHT_COLD result<> initialize(const store& values) noexcept {
        filled_config filled(values);
        result<> outcome = outcome_of(filled.pass_to(Py_InitializeFromConfig), true);
        has_core_ = true;
        note_start(values);
        is_broken_ = !outcome && Py_IsInitialized() == 0;
        return outcome;
    }

    /// What to initialize from.
    [[nodiscard]] const store& settings() const noexcept { return is_unread() ? handed : read; }

private:
    static std::int64_t& number(store& values, field_id id) noexcept { return values[id.position].number; }

    /// CPython forgets -X warn_default_encoding when it reads a configuration for the second time.
    [[nodiscard]] bool is_unread() const noexcept { return read[field_id("warn_default_encoding").position].number != 0; }

    bool has_core_ = false;
    bool is_broken_ = false;
    bool has_site_module_ = false;
};

} // namespace preflight::cpython::detail
