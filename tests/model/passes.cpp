#include "targets.hpp"

#include <filesystem>

TEST_CASE("resolve is CPython's outcome, and diagnose says whether it starts") {
    constexpr auto bare = [] {
        return cpy::machine{}
            .arguments({"/opt/app/bin/python3", "-OO"})
            .env("PYTHONPATH", "/plugins")
            .executable("/opt/app/bin/python3")
            .file("/opt/app/lib/python3.14/os.py");
    };
    CHECK_BOTH(cpy::resolve(cpy::python, bare(), posix)->get<"optimization_level">() == 2);
    CHECK_BOTH(cpy::resolve(cpy::python, bare(), posix)->get<"module_search_paths">()[0] == "/plugins");
    CHECK_BOTH(says(cpy::diagnose(cpy::python, bare(), posix), "stdlib-missing", "encodings"));
    CHECK_BOTH(cpy::diagnose(cpy::embedded, installed(), posix).empty());
}

TEST_CASE("help and bad usage are exits") {
    constexpr auto with = [](const char* flag) {
        return cpy::resolve(cpy::python, cpy::machine{}.arguments({"python", flag}), windows);
    };
    CHECK_BOTH(with("/?").error().is_exit && with("-V").error().output == "Python 3.14\n");
    CHECK_BOTH(with("-VV").error().output == "Python 3.14\n");
    CHECK_BOTH(with("--port").error().exit_code == 2);
}

TEST_CASE("embedded goes by libpython, and anchors by the program") {
    static constexpr auto scripted = cpy::embedded.with(pf::append<"extra_paths">(cpy::exe_dir / "scripts" / "lib"));
    constexpr auto resolved = [] {
        return cpy::resolve(scripted, installed().env("PATH", "/usr/bin").env("PYTHONEXECUTABLE", "/x"), posix);
    };
    CHECK_BOTH(resolved()->get<"executable">() == "/opt/app/bin/python3.14");
    CHECK_BOTH(resolved()->get<"module_search_paths">().back() == "/opt/app/scripts/lib");
    CHECK_BOTH(resolved()->origin<"home">() == "implied by own_installation");
}

TEST_CASE("an anchor is joined with a std::filesystem::path") {
    cpy::config config(cpy::embedded, posix);
    config.append<"extra_paths">(cpy::exe_dir / std::filesystem::path("scripts") / "lib");
    CHECK(cpy::resolve(config, installed(), posix)->get<"module_search_paths">().back() == "/opt/app/scripts/lib");
}

TEST_CASE("an unknown prefix is said, not guessed") {
    static constexpr cpy::target moved{.version = {3, 14}, .build = {.is_known = false}};
    CHECK_BOTH(cpy::resolve(cpy::isolated, cpy::machine{}, moved)->get<"prefix">() == "");
    CHECK_BOTH(says(cpy::diagnose(cpy::isolated, cpy::machine{}, moved), "prefix-unknown"));
    CHECK_BOTH(!pf::has_errors(cpy::diagnose(cpy::embedded, cpy::machine{}.library("/x/host"), moved)));
}

TEST_CASE("a described machine follows links, and ends on a loop") {
    constexpr auto prefix = [](const char* destination) {
        auto machine =
            installed().symlink("/usr/bin/python", destination).symlink("/apps", "opt").env("PATH", "/usr/bin");
        return cpy::resolve(cpy::isolated.with(pf::set<"program_name">("python")), machine, posix)->get<"prefix">();
    };
    CHECK_BOTH(prefix("../../apps/app/bin/python3.14") == "/apps/app");
    CHECK_BOTH(prefix("python") == "/");
}

TEST_CASE("the passes can be extended") {
    static constexpr auto quiet =
        cpy::passes.before<"paths">(pf::pass<"quiet">([](cpy::resolving& r) { r.put("verbose", 0, "policy"); }));
    CHECK_BOTH(cpy::resolve(cpy::python, cpy::machine{}.env("PYTHONVERBOSE", "1"), posix, quiet)->origin<"verbose">() ==
               "computed: policy");
}

TEST_CASE("the plan follows fields, versions, platforms and the kind of start") {
    CHECK_BOTH(cpy::plan(cpy::embedded, posix).runs("site") && !cpy::plan(cpy::lean, posix).runs("site"));
    CHECK_BOTH(
        pf::contains(pf::to_text(cpy::plan(cpy::lean, posix)), "- site  off: site_import = false (preset lean)"));
    CHECK_BOTH(cpy::plan(cpy::embedded, ios).runs("apple_streams") &&
               cpy::plan(cpy::embedded, android).runs("android_streams"));
    CHECK_BOTH(!cpy::plan(cpy::embedded, old_posix).runs("builtins_watcher"));
    CHECK_BOTH(cpy::plan(cpy::embedded.with(pf::set<"_init_main">(false)), posix).names().back() == "core");
    CHECK_BOTH(cpy::plan(cpy::isolated.with(pf::set<"_install_importlib">(false)), posix).names().back() ==
               "finish_early");
    CHECK_BOTH(cpy::plan(cpy::embedded, posix, cpy::initialization::repeated).names().back() == "reconfigure_main");
    CHECK_BOTH(cpy::plan(cpy::embedded, posix, cpy::initialization::finishing).runs("reconfigure_core"));
    static constexpr auto first = cpy::python.with(pf::set<"sys_path_0">("/a"));
    CHECK_BOTH(cpy::plan(first, posix, cpy::initialization::sub_interpreter).runs("sys_path_0"));
    CHECK_BOTH(!cpy::plan(first, posix, cpy::initialization::sub_interpreter).runs("signals"));
    static constexpr cpy::target jit{.version = {3, 14}, .jit = true};
    CHECK_BOTH(cpy::plan(cpy::python, jit).runs("jit") &&
               !cpy::plan(cpy::python, cpy::machine{}.env("PYTHON_JIT", "0"), jit).runs("jit"));
    CHECK_BOTH(!cpy::plan(cpy::python.with(pf::set<"perf_profiling">(1)), jit).runs("jit"));
    for (const auto kind : {cpy::initialization::first, cpy::initialization::finishing, cpy::initialization::repeated,
                            cpy::initialization::sub_interpreter})
        CHECK(cpy::plan(cpy::python, posix, kind).problems.empty());
}
