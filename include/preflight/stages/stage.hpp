#pragma once

#include <preflight/core/name.hpp>

namespace preflight {

/// A stage's place in the order, known from its type alone.
struct stage_info {
    std::string_view name{};
    rows<std::string_view> needs{};
    rows<std::string_view> before{};
};

template <name... Names>
struct names {
    static constexpr fixed_list<std::string_view, sizeof...(Names)> all{{Names.view()...}};
    template <name... More>
    using plus = names<Names..., More...>;
};

/// In place of an action, an undo or a guard that a stage does not have.
struct absent {};

/// One step of a start-up. Its functions take nothing or the config; the action returns void or a result.
template <name Name, class Action, class Undo = absent, class Guard = absent, class Needs = names<>,
          class Before = names<>>
struct stage_t {
    using guard_type = Guard;
    using undo_type = Undo;
    static constexpr std::string_view key = Name.view();
    static constexpr stage_info info{key, Needs::all.view(), Before::all.view()};

    [[no_unique_address]] Action action;
    [[no_unique_address]] Undo undo_action;
    [[no_unique_address]] Guard guard;

    /// Runs after these stages, and cannot run if one of them is switched off.
    template <name... Stages>
    [[nodiscard]] constexpr stage_t<Name, Action, Undo, Guard, typename Needs::template plus<Stages...>, Before>
    needs() const noexcept {
        return {action, undo_action, guard};
    }
    /// Runs ahead of these stages, whether they run or not.
    template <name... Stages>
    [[nodiscard]] constexpr stage_t<Name, Action, Undo, Guard, Needs, typename Before::template plus<Stages...>>
    before() const noexcept {
        return {action, undo_action, guard};
    }
    /// Runs only if the predicate, given the config, says so.
    template <class Predicate>
    [[nodiscard]] constexpr stage_t<Name, Action, Undo, Predicate, Needs, Before>
    when(Predicate predicate) const noexcept {
        return {action, undo_action, predicate};
    }
    /// Runs at shutdown, or when a later stage fails, if this stage finished.
    template <class Function>
    [[nodiscard]] constexpr stage_t<Name, Action, Function, Guard, Needs, Before>
    undo(Function function) const noexcept {
        return {action, function, guard};
    }
};

template <name Name, class Action = absent>
[[nodiscard]] constexpr stage_t<Name, Action> stage(Action action = {}) noexcept {
    return {std::move(action), {}, {}};
}

template <class T>
concept stage_like = std::same_as<decltype(T::info), const stage_info>;

} // namespace preflight
