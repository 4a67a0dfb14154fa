#include "targets.hpp"

#ifdef Py_PYTHON_H
#error "The model must not include Python.h."
#endif

TEST_CASE("the presets are sound on every target") {
    constexpr auto are_sound = [](const cpy::target& target) {
        return cpy::problems(cpy::compat, target).empty() && cpy::problems(cpy::python, target).empty() &&
               cpy::problems(cpy::isolated, target).empty() && cpy::problems(cpy::lean, target).empty();
    };
    CHECK_BOTH(are_sound(windows) && are_sound(old_posix));
    for (int minor = cpy::oldest_minor; minor <= cpy::newest_minor; ++minor) {
        for (const cpy::os os : {cpy::os::posix, cpy::os::macos, cpy::os::windows, cpy::os::android, cpy::os::ios})
            CHECK(are_sound({.version = {3, minor}, .os = os, .free_threaded = minor > 13, .debug = minor % 2 == 0}));
    }
}

TEST_CASE("presets follow the target") {
    CHECK_BOTH(cpy::config(cpy::compat, posix).get<"verbose">() == pf::unset);
    CHECK_BOTH(cpy::config(cpy::isolated, posix).get<"faulthandler">() == pf::unset);
    CHECK_BOTH(cpy::config(cpy::isolated, old_posix).get<"faulthandler">() == false);
    CHECK_BOTH(cpy::config(cpy::python, windows).get<"legacy_windows_stdio">() == false);
    CHECK_BOTH(cpy::config(cpy::compat, ios).get<"use_system_logger">());
    CHECK_BOTH(cpy::config(cpy::compat, free_threaded).get<"context_aware_warnings">());
}

TEST_CASE("a field that the target lacks says who has it") {
    static constexpr auto counted = cpy::embedded.with(pf::set<"cpu_count">(2));
    CHECK_BOTH(
        says(cpy::problems(counted, old_posix), "unavailable-field", "Python 3.13 or later (the target is 3.11)"));
    CHECK_BOTH(says(cpy::problems(cpy::embedded.with(pf::set<"enable_gil">(true)), posix), "unavailable-field",
                    "a free-threaded build"));
    CHECK_BOTH(says(cpy::problems(cpy::embedded.with(pf::set<"_isolated_interpreter">(true)), posix),
                    "unavailable-field", "Python 3.11 or earlier"));
    static constexpr auto portable = cpy::embedded.with(pf::set<"cpu_count">(2).when(cpy::from_version<3, 13>));
    CHECK_BOTH(cpy::valid(portable, old_posix) && cpy::config(portable, posix).get<"cpu_count">() == 2);
}

TEST_CASE("a preset of one's own is still somebody's choice") {
    static constexpr auto open = pf::preset<"open">(cpy::isolated.with(pf::set<"use_environment">(true)));
    CHECK_BOTH(
        says(cpy::problems(open, posix), "isolation-wins", "use_environment = true (preset open) has no effect"));
    CHECK_BOTH(cpy::valid(cpy::python.with(pf::set<"isolated">(true)), posix));
}

TEST_CASE("rules that no interpreter here can show") {
    CHECK_BOTH(says(cpy::problems(cpy::embedded, cpy::target{.version = {3, 10}}), "unsupported-version"));
    static constexpr auto legacy =
        cpy::python.with(pf::set<"utf8_mode">(true), pf::set<"legacy_windows_fs_encoding">(true));
    CHECK_BOTH(says(cpy::problems(legacy, windows), "legacy-encoding-wins"));
    CHECK_BOTH(cpy::resolve(legacy, cpy::machine{}, windows)->get<"utf8_mode">() == false);
    CHECK_BOTH(says(cpy::problems(cpy::embedded.with(pf::set<"bundle">("a"), pf::set<"home">("b")), posix),
                    "two-installations"));
    static constexpr auto crashing = cpy::own_gil.with(pf::set<"use_main_obmalloc">(true));
    CHECK_BOTH(says(cpy::problems(crashing, posix), "own-gil-shared-allocator") && cpy::valid(crashing, free_threaded));
}
