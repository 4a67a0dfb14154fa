#pragma once

#include <preflight/cpython/embed/session.hpp>
#include <preflight/read/words.hpp>

// The arguments of `start`: what the compiler can tell of each, and what each adds to a session.
namespace preflight::cpython::detail {

struct plain_extra {
    static constexpr std::size_t unknown_field = not_found;
    static constexpr std::string_view module_name{};
};

template <class Extra>
struct extra_traits;

template <name Name, setter_shape Shape>
struct extra_traits<setter<Name, Shape>> : plain_extra {
    static constexpr std::size_t unknown_field = fields.find(Name.view());
    static void set(config& values, const setter<Name, Shape>& change) noexcept { values.apply(change); }
};

template <>
struct extra_traits<arguments> : plain_extra {
    static constexpr std::size_t unknown_field = field_id("argv").position;
    PREFLIGHT_COLD static void set(config& values, const arguments& words) noexcept {
        cell& argv = values.values()[unknown_field];
        argv.items = words.to_list();
        argv.is_replaced = true;
        argv.from.become(source::code, {});
    }
};

template <name Name>
struct extra_traits<builtin_module_t<Name>> : plain_extra {
    static constexpr std::string_view module_name = Name.view();
    static void add(session& run, builtin_module_t<Name> module) noexcept {
        run.modules.add(Name.letters, module.initialize);
    }
};

template <std::derived_from<stage_observer> Observer>
struct extra_traits<Observer*> : plain_extra {
    static void add(session& run, Observer* observer) noexcept { run.observer = observer; }
};

template <stage_like Stage>
struct extra_traits<Stage> : plain_extra {
    class erased final : public user_stage {
    public:
        explicit erased(Stage stage) : stage_(std::move(stage)) {}
        void ask(planner& asking, const config& values) override { asking.ask(stage_.guard, values); }
        result<> run(const config& values) noexcept override { return call_stage(stage_.action, values); }
        result<> undo(const config& values) noexcept override { return call_stage(stage_.undo_action, values); }

    private:
        Stage stage_;
    };

    static void add(session& run, const Stage& stage) { run.user_stages.push_back(new erased(stage)); }
};

template <class T>
concept start_argument = requires { extra_traits<T>::unknown_field; };

template <class Extra>
void set_from(config& values, const Extra& extra) noexcept {
    if constexpr (requires { &extra_traits<Extra>::set; }) extra_traits<Extra>::set(values, extra);
}

template <class Extra>
void add_to(session& run, const Extra& extra) {
    if constexpr (requires { &extra_traits<Extra>::add; }) extra_traits<Extra>::add(run, extra);
}

} // namespace preflight::cpython::detail
