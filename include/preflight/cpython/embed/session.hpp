#pragma once

#include <preflight/cpython/embed/execute.hpp>
#include <preflight/cpython/embed/inspection.hpp>
#include <preflight/cpython/embed/launch.hpp>
#include <preflight/cpython/embed/modules.hpp>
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

/// Something that has to end before the main interpreter does.
class dependant {
public:
    /// Called with the main interpreter's GIL. It takes itself out of `session::dependants`.
    virtual void end() noexcept = 0;

protected:
    ~dependant() = default;
};

/// One run of Python: it plans CPython's stages together with the program's, runs them, and undoes them.
class session {
public:
    PREFLIGHT_COLD explicit session(config&& settings) noexcept
        : given(std::move(settings)), diagnosis(given), python(given.values()) {}
    session(const session&) = delete;
    session& operator=(const session&) = delete;
    PREFLIGHT_COLD ~session() {
        static_cast<void>(stop());
        for (const user_stage* each : user_stages) delete each;
    }

    config given;
    inspection diagnosis;
    launch python;
    module_table modules;
    list<user_stage*> user_stages;
    stage_observer* observer = nullptr;
    stage_plan plan;
    list<dependant*> dependants; ///< guarded by `dependants_lock`
    latch dependants_lock;
    bool has_stuck_dependant = false; ///< one could not end, so neither can Python; guarded by the GIL

    [[nodiscard]] bool is_running() const noexcept { return is_running_; }
    [[nodiscard]] bool is_attached() const noexcept { return is_running_ && !holds_claim_; }
    void attach() noexcept { is_running_ = true; }

    PREFLIGHT_COLD result<> start(const graph_shape& shape, const checks& how) noexcept {
        if (result<> outcome = claim_process(); !outcome) return outcome;
        holds_claim_ = true;
        shape_ = shape;
        checks_ = how;
        // A stage that runs first may well prepare the machine, so the diagnosis that counts comes after it.
        prepares_machine_ = shape.order[0] >= stages.size;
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
        return advance(0);
    }

    /// The rest of a start that stopped after the core.
    PREFLIGHT_COLD result<> finish() noexcept {
        if (on("_init_main")) return {};
        take_gil();
        diagnosis.predicted.values()[field_id("_init_main").position].number = 1;
        make_plan();
        return advance(plan.find("main"));
    }

    PREFLIGHT_COLD result<> stop() noexcept {
        const bool holds_gil = std::exchange(is_running_, false) && Py_IsInitialized() != 0;
        const PyGILState_STATE gil = holds_gil ? PyGILState_Ensure() : PyGILState_LOCKED;
        while (!dependants.empty()) dependants.back()->end();
        result<> outcome = runner_.stop();
        if (holds_gil && Py_IsInitialized() != 0) PyGILState_Release(gil);
        if (std::exchange(holds_claim_, false)) history.claim.release();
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

    [[nodiscard]] bool on(field_id id) const noexcept { return diagnosis.predicted.values()[id.position].number > 0; }

    void take_gil() noexcept {
        if (released_ != nullptr) PyEval_RestoreThread(std::exchange(released_, nullptr));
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
            if (position < stages.size)
                current = stage_rows.items[position].action.segment;
            else if (current == segment && plan.stages[place].runs)
                return true;
        }
        return false;
    }

    PREFLIGHT_COLD result<> advance(std::size_t first) noexcept {
        result<> outcome = runner_.advance(observer, first);
        is_running_ = outcome.has_value();
        if (!is_running_) return outcome;
        host_.after_start();
        if (on("release_gil")) released_ = PyEval_SaveThread();
        return outcome;
    }

    PREFLIGHT_COLD result<> run(std::size_t position) noexcept {
        const resolution& predicted = diagnosis.predicted;
        if (position >= stages.size) return user_stages[position - stages.size]->run(predicted);
        switch (stage_rows.items[position].action.what) {
        case task::enter:
            return enter();
        case task::preinitialize:
            return outcome_of(preinitialize(python.handed));

        case task::start_core:
            modules.install();
            if (on("_init_main") && !pauses_after(2)) return {};
            return python.start_core();
        case task::start_main:
            return start_main();
        case task::add_paths:
            return python.resume(predicted);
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
        if (position >= stages.size) return user_stages[position - stages.size]->undo(diagnosis.predicted);
        const task what = stage_rows.items[position].action.what;
        const bool keeps_python = (!on("finalize") || has_stuck_dependant) && Py_IsInitialized() != 0;
        if (what == task::enter && !keeps_python) {
            host_.restore();
            modules.remove();
            forget_paths();
        }
        if (what != task::preinitialize && what != task::start_core) return {};
        // The core's undo finalizes. If it never came up, the pre-initialization has to be undone the same way.
        if (std::exchange(is_finalized_, true) || (has_main_ && Py_IsInitialized() == 0)) return {};
        host_.before_finalizing();
        if (keeps_python) modules.keep();
        const bool is_flushed = keeps_python ? flush_streams() : python.finalize();
        history.is_broken = python.is_broken();
        if (is_flushed && has_stuck_dependant && on("finalize")) {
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
        host_.before_start(on("configure_locale"));
        if (on("own_installation")) forget_paths();
        if (on("ignore_sigpipe")) system::ignore_sigpipe();
        system::share_symbols(in_libpython());
        return {};
    }

    PREFLIGHT_COLD result<> start_main() noexcept {
        const bool adds_paths = plan.runs("own_paths");
        python.pauses_before_site = adds_paths || (plan.runs("site") && pauses_after(3));
        history.has_traced = history.has_traced || on("tracemalloc");
        result<> outcome = checks_.start_main != nullptr ? checks_.start_main(python, diagnosis.predicted)
                                                         : python.start_main(diagnosis.predicted);
        has_main_ = outcome.has_value();
        if (!outcome || !python.pauses_before_site || adds_paths) return outcome;
        return python.resume(diagnosis.predicted);
    }

    PREFLIGHT_COLD void leave() const noexcept {
        if (!on("install_signal_handlers")) leave_sigint_alone();
        if (diagnosis.predicted.trace.lacks_executable) blank_executable();
    }

    graph_shape shape_;
    checks checks_{};
    host_state host_;
    PyThreadState* released_ = nullptr;
    bool holds_claim_ = false;
    bool prepares_machine_ = false;
    bool is_running_ = false;
    bool has_main_ = false;
    bool is_finalized_ = false;
    stage_runner<steps> runner_{steps{this}};
};

} // namespace preflight::cpython::detail
