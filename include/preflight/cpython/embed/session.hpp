#pragma once

#include <preflight/cpython/embed/execute.hpp>
#include <preflight/cpython/embed/gil.hpp>
#include <preflight/cpython/embed/host.hpp>
#include <preflight/cpython/embed/inspection.hpp>
#include <preflight/cpython/embed/launch.hpp>
#include <preflight/cpython/embed/modules.hpp>
#include <preflight/cpython/embed/preinitialize.hpp>
#include <preflight/stages/runner.hpp>

namespace preflight::cpython::detail {

/// One of the program's own stages, with its types erased.
class user_stage {
public:
    user_stage() = default;
    user_stage(const user_stage&) = delete;
    user_stage& operator=(const user_stage&) = delete;
    virtual ~user_stage() = default;

    virtual void ask(planner& asking, const config& values) = 0;
    virtual result<> run(const config& values) noexcept = 0;
    virtual result<> undo(const config& values) noexcept = 0;
};

/// One run of Python: it plans CPython's stages together with the program's, runs them, and undoes them.
class session {
public:
    PREFLIGHT_OUTLINE explicit session(config&& settings) noexcept
        : given(std::move(settings)), diagnosis(given), python(given.values()) {}
    session(const session&) = delete;
    session& operator=(const session&) = delete;
    PREFLIGHT_COLD ~session() {
        static_cast<void>(stop());
        for (const user_stage* each : user_stages) delete each;
        delete locale_;
    }

    config given;
    inspection diagnosis;
    launch python;
    module_table modules;
    list<user_stage*> user_stages;
    stage_observer* observer = nullptr;
    stage_plan plan;

    /// Until atexit has run. Other code may have finalized Python.
    [[nodiscard]] bool is_running() const noexcept {
        return is_running_ && (has_main_ ? Py_IsInitialized() != 0 : PyInterpreterState_Main() != nullptr);
    }
    [[nodiscard]] bool takes_changes() const noexcept { return is_running() && !is_stopping_; }
    [[nodiscard]] bool is_attached() const noexcept { return is_running_ && !holds_claim_; }
    void attach() noexcept { is_running_ = has_main_ = true; }

    PREFLIGHT_COLD result<> start(const graph_shape& shape, const checks& how) noexcept {
        if (result<> outcome = claim_process(); !outcome) return outcome;
        holds_claim_ = true;
        shape_ = shape;
        checks_ = how;
        // A stage that runs first may well prepare the machine, so the diagnosis that counts comes after it.
        prepares_machine_ = shape.order[0] >= stage_count;
        bool is_sound = diagnosis.run(given, how, python.handed);
        list<problem>& found = diagnosis.verdict.problems;
        if (prepares_machine_ && diagnosis.resolves) {
            is_sound = true;
            found.clear();
            how.find_problems(given.values(), how.rules, found);
        }
        modules.check(found);
        if (is_sound) make_plan();
        found.append(plan.problems);
        if (!is_sound || has_errors(found)) return std::move(diagnosis.verdict);
        thread_ = PyThread_get_thread_ident();
        result<> outcome = advance(0);
        if (outcome && on("release_gil")) PyEval_SaveThread();
        return outcome;
    }

    /// The rest of a start that stopped after the core.
    PREFLIGHT_COLD result<> finish() noexcept {
        if (is_attached() || on("_init_main")) return {};
        if (PyThread_get_thread_ident() != thread_)
            return fail("Only the thread that started Python can finish the start. Call finish there.", "wrong-thread");
        const gil_lock gil;
        diagnosis.predicted.values()[field_id("_init_main").position].number = 1;
        make_plan();
        return advance(plan.find("main"));
    }

    PREFLIGHT_COLD result<> stop() noexcept {
        if (exchanged(is_stopping_, true)) return {};
        const visit gil(is_running() ? PyInterpreterState_Main() : nullptr, nullptr);
        if (is_running()) end_dependants();
        result<> outcome = runner_.stop();
        is_running_ = false;
        if (exchanged(holds_claim_, false)) history.claim.release();
        return outcome;
    }

private:
    /// The plan as `stage_runner` wants it.
    struct steps {
        session* self;

        template <class Function>
        void forwards(const Function& visit) const {
            for (std::size_t place = 0; place < self->plan.stages.size() && visit(place); ++place) {
            }
        }
        template <class Function>
        void backwards(const Function& visit) const {
            for (std::size_t place = self->plan.stages.size(); place > 0 && visit(place - 1); --place) {
            }
        }
        [[nodiscard]] bool runs(std::size_t place) const noexcept { return self->plan.stages[place].runs; }
        [[nodiscard]] std::string_view name(std::size_t place) const noexcept { return self->plan.stages[place].name; }
        [[nodiscard]] result<> run(std::size_t place) const noexcept { return self->run(self->shape_.order[place]); }
        [[nodiscard]] result<> undo(std::size_t place) const noexcept { return self->undo(self->shape_.order[place]); }
    };

    [[nodiscard]] bool on(field_id id) const noexcept { return is_on(diagnosis.predicted.values(), id); }

    /// An attached session ends its own; the one that started Python ends them all.
    PREFLIGHT_COLD void end_dependants() noexcept {
        for (;;) {
            history.lock.take();
            dependant* each = history.dependants;
            while (each != nullptr && !holds_claim_ && each->owner != this) each = each->next;
            history.lock.release();
            if (each == nullptr) return;
            each->end();
        }
    }

    PREFLIGHT_COLD void make_plan() noexcept {
        planner asking(diagnosis.predicted.values());
        ask_guards(asking);
        for (user_stage* each : user_stages) each->ask(asking, diagnosis.predicted);
        plan = asking.finish(shape_);
    }

    /// Whether one of the program's stages runs in the pause after a segment.
    [[nodiscard]] PREFLIGHT_COLD bool pauses_after(std::uint8_t segment) const noexcept {
        std::uint8_t current = 0;
        for (std::size_t place = 0; place < plan.stages.size(); ++place) {
            const std::size_t position = shape_.order[place];
            if (position < stage_count)
                current = stage_rows.items[position].segment;
            else if (current == segment && plan.stages[place].runs)
                return true;
        }
        return false;
    }

    PREFLIGHT_COLD result<> advance(std::size_t first) noexcept {
        result<> outcome = runner_.advance(observer, first);
        is_running_ = outcome.has_value();
        return outcome;
    }

    /// A stage that leaves an exception pending has failed, and the next call into Python would take the blame.
    PREFLIGHT_COLD result<> with_exception(result<> outcome) const noexcept {
        if (!python.has_core() || python.is_broken() || PyInterpreterState_Main() == nullptr) return outcome;
        const gil_lock gil;
        if (PyErr_Occurred() == nullptr) return outcome;
        if (outcome) outcome = failure();
        add_problem(outcome.error().problems, severity::error, "exception", "{}", {take_exception_text()});
        return outcome;
    }

    PREFLIGHT_COLD result<> run(std::size_t position) noexcept {
        resolution& predicted = diagnosis.predicted;
        if (position >= stage_count) return with_exception(user_stages[position - stage_count]->run(predicted));
        switch (stage_rows.items[position].what) {
        case task::enter:
            return enter();
        case task::preinitialize:
            return preinitialize();
        case task::start_core:
            python.adopt_early_options(predicted);
            modules.install();
            if (on("_init_main") && !pauses_after(2)) return {};
            return python.start_core();
        case task::start_main:
            return start_main();
        case task::add_paths:
            return python.resume(predicted, checks_.repeat_flag);
        case task::import_site:
            if (!python.pauses_before_site) return {};
            return python.import_site();
        case task::leave:
            leave();
            return {};
        default:
            return {};
        }
    }

    PREFLIGHT_COLD result<> undo(std::size_t position) noexcept {
        if (position >= stage_count)
            return with_exception(user_stages[position - stage_count]->undo(diagnosis.predicted));
        const task what = stage_rows.items[position].what;
        const bool keeps_python = (!on("finalize") || history.has_stuck_dependant) && Py_IsInitialized() != 0;
        if (what == task::enter && !keeps_python) {
            host_.restore(!python.is_broken());
            if (locale_ != nullptr) locale_->restore();
            modules.remove();
            forget_paths();
        }
        if (what != task::preinitialize && what != task::start_core) return {};
        // The core's undo finalizes. If it never came up, the pre-initialization has to be undone the same way.
        if (exchanged(is_finalized_, true)) return {};
        host_.before_finalizing();
        if (has_main_ && Py_IsInitialized() == 0) return {};
        if (keeps_python) modules.keep();
        const bool is_flushed = keeps_python ? flush_streams() : python.finalize();
        history.is_broken = python.is_broken();
        if (is_flushed && history.has_stuck_dependant && on("finalize")) {
            return fail("Python is left running, since a sub-interpreter still had a daemon thread when it was to end. "
                        "Stop such threads first.",
                        "daemon-thread");
        }
        if (is_flushed) return {};
        failure lost =
            fail("What Python had written to standard output or error could not be delivered.", "output-lost");
        lost.exit_code = lost_output_status;
        return lost;
    }

    PREFLIGHT_COLD result<> enter() noexcept {
        if (prepares_machine_ && !diagnosis.run(given, checks_, python.handed)) return std::move(diagnosis.verdict);
        host_.before_start(on("install_signal_handlers"), on("ignore_sigpipe"));
        if (on("own_installation")) forget_paths();
        system::share_symbols(in_libpython());
        return {};
    }

    PREFLIGHT_COLD result<> preinitialize() noexcept {
        if (on("configure_locale")) locale_ = checks_.keep_locale();
        result<> outcome = detail::preinitialize(python.handed, diagnosis.predicted, diagnosis.verdict.problems);
        if (locale_ != nullptr) locale_->note_start();
        if (has_errors(diagnosis.verdict.problems)) return std::move(diagnosis.verdict);
        return outcome;
    }

    PREFLIGHT_COLD result<> start_main() noexcept {
        const bool adds_paths = plan.runs("own_paths");
        python.pauses_before_site = adds_paths || (plan.runs("site") && pauses_after(3));
        history.has_traced = history.has_traced || on("tracemalloc");
        result<> outcome = checks_.start_main != nullptr ? checks_.start_main(python, diagnosis.predicted)
                                                         : python.start_main(diagnosis.predicted);
        has_main_ = outcome.has_value();
        if (const cell& limit = diagnosis.predicted.values()[field_id("int_max_str_digits").position];
            PY_MINOR_VERSION == 11 && history.digit_limit < 0 && !limit.is_unset)
            history.digit_limit = limit.number;
        if (has_main_ && !on("install_signal_handlers")) leave_sigint_alone();
        if (!outcome || !python.pauses_before_site || adds_paths) return outcome;
        return python.resume(diagnosis.predicted, checks_.repeat_flag);
    }

    PREFLIGHT_COLD void leave() const noexcept {
        if (PY_MINOR_VERSION < 13 && on("release_gil")) claim_main_thread();
        if (diagnosis.predicted.trace.lacks_executable) blank_executable();
    }

    graph_shape shape_;
    checks checks_{};
    host_state host_;
    locale_keeper* locale_ = nullptr;
    unsigned long thread_ = 0;
    bool holds_claim_ = false;
    bool prepares_machine_ = false;
    bool is_running_ = false;
    bool is_stopping_ = false;
    bool has_main_ = false;
    bool is_finalized_ = false;
    stage_runner<steps> runner_{steps{this}};
};

} // namespace preflight::cpython::detail
