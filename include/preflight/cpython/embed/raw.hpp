#pragma once

#include <preflight/cpython/embed/inspection.hpp>
#include <preflight/cpython/embed/preinitialize.hpp>

namespace preflight::cpython {

/// A filled PyConfig, for a host that calls Py_InitializeFromConfig itself. It frees its strings.
class raw_config {
public:
    raw_config(const store& values, list<problem>&& warnings) noexcept
        : filled_(new detail::filled_config(values)), warnings_(std::move(warnings)) {}
    raw_config(raw_config&& other) noexcept
        : filled_(exchanged(other.filled_, nullptr)), warnings_(std::move(other.warnings_)) {}
    raw_config& operator=(raw_config&&) = delete;
    ~raw_config() { delete filled_; }

    PyConfig* get() noexcept { return filled_->get(); }
    [[nodiscard]] const list<problem>& warnings() const noexcept { return warnings_; }
    [[nodiscard]] result<> status() const noexcept {
        return detail::outcome_of(filled_->pass_to([](PyConfig*) { return PyStatus_Ok(); }));
    }

private:
    detail::filled_config* filled_;
    list<problem> warnings_;
};

/// Diagnoses a configuration, pre-initializes Python, and fills a PyConfig. Added paths are written into
/// module_search_paths. Fields that need the library to run the start are refused.
template <class Caller = char>
PREFLIGHT_LOCAL result<raw_config> to_raw(const config& values) noexcept {
    if (result<> outcome = detail::claim_process(); !outcome) return std::move(outcome.error());
    detail::inspection diagnosis(values);
    store handed = values.values();
    const bool is_sound = diagnosis.run(values, detail::every_check<Caller>(&detail::in_this_image), handed);
    detail::history.claim.release();

    list<problem>& found = diagnosis.verdict.problems;
    constexpr field_id needs_start[] = {"site_dirs", "ignore_sigpipe", "release_gil"};
    for (const field_id id : needs_start) {
        if (handed[id.position].number == 0 && handed[id.position].items.empty()) continue;
        add_problem(found, severity::error, "needs-start",
                    "{} cannot be said in a PyConfig. Use cpython::start, or leave it out.",
                    {handed.show(id.position)});
    }
    if (!is_sound || has_errors(found)) return std::move(diagnosis.verdict);

    const store& predicted = diagnosis.predicted.values();
    const std::size_t paths = field_id("module_search_paths").position;
    if (predicted[paths].items.size() != diagnosis.predicted.trace.startup_paths.size()) {
        constexpr field_id pinned[] = {"module_search_paths", "module_search_paths_set", "stdlib_dir"};
        for (const field_id id : pinned) handed[id.position] = predicted[id.position];
    }
    if (result<> outcome = detail::preinitialize(handed, diagnosis.predicted, found); !outcome)
        return std::move(outcome.error());
    if (has_errors(found)) return std::move(diagnosis.verdict);
    raw_config raw(handed, std::move(found));
    if (result<> outcome = raw.status(); !outcome) return std::move(outcome.error());
    return raw;
}

} // namespace preflight::cpython
