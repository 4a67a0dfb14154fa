#pragma once

#include <preflight/cpython/model/rules/questions.hpp>

// Fields that silence each other.
namespace preflight::cpython::ask {

inline constexpr auto contradiction_rules = preflight::schema(
    rule<"isolation-wins">([](audit& c) PREFLIGHT_COLD {
        constexpr field_id forced[] = {"use_environment", "user_site_directory", "safe_path"};
        for (const field_id id : forced) {
            c.next_question();
            const bool is_forced_on = id.position == field_id("safe_path").position;
            if (on(c, "isolated") && (is_forced_on ? chosen_off(c, id) : chosen_on(c, id)))
                c.error("{} has no effect: {isolated} turns it {}. Set isolated = false as well.",
                        {c.values().show(id.position), is_forced_on ? "on" : "off"});
        }
    }),
    rule<"still-isolated">([](audit& c) PREFLIGHT_COLD {
        if (chosen_off(c, "isolated") && off(c, "use_environment") && !chosen(c, "use_environment") &&
            !chosen(c, "user_site_directory") && !chosen(c, "safe_path"))
            c.warning("{isolated} opens nothing by itself: {use_environment}, {user_site_directory} and {safe_path} "
                      "stay. Set those that you want changed.");
    }),
    rule<"hash-seed-unused">([](audit& c) PREFLIGHT_COLD {
        if (on(c, "hash_seed") && !on(c, "use_hash_seed"))
            c.error("{hash_seed} has no effect: {use_hash_seed}. Set use_hash_seed = true, or leave it out.");
    }),
    rule<"two-programs">([](audit& c) PREFLIGHT_COLD {
        constexpr field_id programs[] = {"run_command", "run_module", "run_filename", "run_command"};
        for (std::size_t i = 0; i < 3; ++i) {
            c.next_question();
            if (is_set(c, programs[i]) && is_set(c, programs[i + 1]))
                c.error("{} are both set, and only one program can run. Leave one out.", {c.evidence()});
        }
    }),
    rule<"needs-run-main">([](audit& c) PREFLIGHT_COLD {
        if (is_set(c, "run_command") || is_set(c, "run_module") || is_set(c, "run_filename"))
            c.warning("Starting does not run the program in run_command, run_module or run_filename. Call run_main.");
    }),
    rule<"no-script">([](audit& c) PREFLIGHT_COLD {
        if (on(c, "skip_source_first_line") && !is_set(c, "run_filename") && !on(c, "parse_argv"))
            c.error("{skip_source_first_line} has no effect without a script. Set run_filename, or leave it out.");
    }),
    rule<"locale-not-configured">([](audit& c) PREFLIGHT_COLD {
        constexpr field_id coercion[] = {"coerce_c_locale", "coerce_c_locale_warn"};
        for (const field_id id : coercion) {
            c.next_question();
            if (!chosen_on(c, id)) continue;
            if (is(c, with(on_windows)))
                c.error("{} has no effect on Windows. Leave it out.", {c.evidence()});
            else if (off(c, "configure_locale"))
                c.error("{} has no effect: {configure_locale} turns it off. Set configure_locale = true as well.",
                        {c.values().show(id.position)});
        }
    }),
    rule<"legacy-encoding-wins">([](audit& c) PREFLIGHT_COLD {
        if (is(c, with(on_windows)) && chosen_on(c, "utf8_mode") && on(c, "legacy_windows_fs_encoding"))
            c.error("{utf8_mode} has no effect: {legacy_windows_fs_encoding} turns it off. Leave one out.");
    }),
    rule<"dev-mode-partial">([](audit& c) PREFLIGHT_COLD {
        if (on(c, "dev_mode") && off(c, "faulthandler") && !chosen(c, "faulthandler"))
            c.warning("{dev_mode} does not turn on faulthandler: {faulthandler}. Set faulthandler = true as well.");
    }),
    rule<"user-site-without-site">([](audit& c) PREFLIGHT_COLD {
        if (chosen_on(c, "user_site_directory") && off(c, "site_import"))
            c.warning("{user_site_directory} adds nothing while {site_import}, unless the program calls site.main.");
    }),
    rule<"no-allocator-stats">([](audit& c) PREFLIGHT_COLD {
        if (on(c, "malloc_stats") && (number(c, "allocator") == 3 || number(c, "allocator") == 4))
            c.error("{malloc_stats} has no effect: {allocator} keeps no statistics. Leave one out.");
    }),
    rule<"sigpipe-ignored">([](audit& c) PREFLIGHT_COLD {
        if (chosen_off(c, "ignore_sigpipe") && on(c, "install_signal_handlers"))
            c.error(
                "{ignore_sigpipe} has no effect: {install_signal_handlers} ignores SIGPIPE. Turn that off as well.");
    }));

} // namespace preflight::cpython::ask
