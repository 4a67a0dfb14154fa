#pragma once

#include <preflight/cpython/embed/encoding_flag.hpp>
#include <preflight/cpython/embed/foresight.hpp>
#include <preflight/cpython/embed/interpreter.hpp>
#include <preflight/cpython/embed/shortcuts.hpp>

namespace preflight::cpython {

namespace detail {

PREFLIGHT_COLD inline result<interpreter> run_session(session* run, const graph_shape& shape,
                                                      const checks& how) noexcept {
    interpreter owner(run);
    if (result<> outcome = run->start(shape, how); !outcome) return std::move(outcome.error());
    return owner;
}

template <class... Extras>
result<interpreter> start_with(config&& values, const checks& how, const Extras&... extras) noexcept {
    static_assert(no_mistake<arguments_of_start<Extras...>>);
    auto* run = new session(std::move(values));
    (add_to(*run, extras), ...);
    return run_session(run, arguments_of_start<Extras...>::order::shape, how);
}

} // namespace detail

/// Checks `Settings` while compiling, diagnoses the machine, and starts Python. It never exits, aborts or throws.
/// The arguments, in any order, are `pf::set` and `pf::append` for values known only at run time, `pf::arguments`,
/// `builtin_module`, `pf::stage`, and the address of a `pf::stage_timer`.
template <const auto& Settings = embedded, detail::start_argument... Extras>
PREFLIGHT_LOCAL PREFLIGHT_OUTLINE result<interpreter> start(const Extras&... extras) noexcept {
    using known = detail::foreseen<Settings, Extras...>;
    static_assert(no_mistake<known>);
    constexpr exposure exposed = known::left.exposed;
    constexpr bool asks_more = exposed.legacy_globals || exposed.foreign_paths || exposed.encodings;
    constexpr auto rare = asks_more ? this_machine::answer_rarely : nullptr;
    constexpr auto shortcuts = exposed.shortcuts ? detail::start_main_with_shortcuts : nullptr;
    detail::checks how{find_problems<!known::left.is_plain>,
                       known::open.view(),
                       detail::examine<exposed>,
                       &detail::in_this_image,
                       rare,
                       shortcuts};
    if constexpr (exposed.locale)
        how.keep_locale = detail::host_locale<typename preflight::detail::dependent<void, known>::type>::make;
    if constexpr (exposed.command_line) how.repeat_flag = detail::repeat_encoding_flag;
    config values = known::initial();
    (detail::set_from(values, extras), ...);
    return detail::start_with(std::move(values), how, extras...);
}

/// The same for a configuration that is decided at run time, with the same rules and messages.
template <detail::start_argument... Extras>
PREFLIGHT_LOCAL PREFLIGHT_OUTLINE result<interpreter> start(config values, const Extras&... extras) noexcept {
    detail::checks how =
        detail::every_check<typename preflight::detail::dependent<char, Extras...>::type>(&detail::in_this_image);
    how.start_main = detail::start_main_with_shortcuts;
    how.repeat_flag = detail::repeat_encoding_flag;
    how.keep_locale = detail::host_locale<typename preflight::detail::dependent<void, Extras...>::type>::make;
    (detail::set_from(values, extras), ...);
    return detail::start_with(std::move(values), how, extras...);
}

} // namespace preflight::cpython
