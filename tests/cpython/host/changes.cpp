// Finishing and reconfiguring a running Python.
#include "host.hpp"

TEST_CASE("a core-only start is finished later") {
    {
        auto python = cpy::start<core_only>();
        REQUIRE(python);
        CHECK(python->run("import sys\nif hasattr(sys, 'path'): raise SystemExit(1)") == 0);
    }
    auto python = cpy::start<core_only>(pf::append<"extra_paths">(scratch()));
    REQUIRE(python);
    REQUIRE(python->finish());
    CHECK(holds(*python, "os.getcwd() in sys.path and 'site' in sys.modules"));
}

TEST_CASE("reconfiguring applies what really changes and refuses the rest") {
    auto python = cpy::start();
    REQUIRE(python);
    python->run("import sys; path = sys.path; path.append('/kept'); sys.set_int_max_str_digits(999)");
    CHECK(python->reconfigure(pf::set<"optimization_level">(1), pf::set<"argv">("a", "b"),
                              pf::append<"xoptions">("mine")));
    CHECK(python->run("assert False") == 0);
    CHECK(
        holds(*python,
              "sys.argv == ['a', 'b'] and sys.path is path and sys.get_int_max_str_digits() == 999 and sys._xoptions"));
    const auto refused =
        python->reconfigure(pf::set<"write_bytecode">(false), pf::set<"faulthandler">(true), pf::set<"home">("/x"));
    CHECK((says(refused.error().problems, "not-changeable", "faulthandler") &&
           says(refused.error().problems, "not-changeable", "home")));
    CHECK(holds(*python, "not sys.dont_write_bytecode"));
    CHECK(python->reconfigure(pf::set<"optimization_level">(-5)).error().has("out-of-range"));
    CHECK(python->reconfigure(pf::append<"xoptions">("faulthandler")).error().has("not-changeable"));
    CHECK(python->reconfigure(pf::append<"module_search_paths">("/added")));
    CHECK(holds(*python, "sys.path[-2:] == ['/kept', '/added'] and sys.flags.optimize == 1"));
}

TEST_CASE("only the starting thread finishes a start with or without the GIL") {
    CHECK(cpy::start<core_only>(pf::set<"release_gil">(true))->finalize());
    auto python = cpy::start<core_only>(pf::set<"release_gil">(true));
    REQUIRE(python);
    std::thread([&] { CHECK(python->finish().error().has("wrong-thread")); }).join();
    {
        const cpy::gil_lock gil;
        REQUIRE(python->finish());
    }
    std::thread([&] { CHECK(holds(*python, "'site' in sys.modules")); }).join();
}

TEST_CASE("reconfiguring does not read the variables again") {
    setenv("PYTHONOPTIMIZE", "2", 1);
    auto python = cpy::start<cpy::python>();
    REQUIRE(python);
    python->run("import os; os.environ.update(PYTHONVERBOSE='1', PYTHONINTMAXSTRDIGITS='bad')");
    CHECK(python->reconfigure(pf::set<"optimization_level">(1)));
    CHECK(holds(*python, "sys.flags.optimize == 1 and not sys.flags.verbose"));
    CHECK(std::getenv("PYTHONVERBOSE") != nullptr);
}

TEST_CASE("reconfiguring keeps a flag that only the command line can set") {
    auto python = cpy::start<cpy::python>(pf::arguments{"python", "-X", "warn_default_encoding"});
    REQUIRE(python);
    CHECK(python->reconfigure(pf::set<"optimization_level">(1)));
    CHECK(holds(*python, "sys.flags.warn_default_encoding and sys.flags.optimize"));
}

TEST_CASE("an entry of sys.path that is no text does not become the working directory") {
    auto python = cpy::start();
    python->run("import pathlib, sys; sys.path.append(pathlib.Path('/object'))");
    CHECK(python->reconfigure(pf::append<"module_search_paths">("/added")));
    CHECK(holds(*python, "'' not in sys.path and sys.path[-1] == '/added'"));
}

TEST_CASE("what a .pth file does survives the rest of the start and a change") {
    std::filesystem::create_directories("site/linked");
    std::ofstream("site/more.pth") << "linked\nimport sys; sys.dont_write_bytecode = True; sys.argv.append('pth')\n";
    auto python = cpy::start(pf::append<"site_dirs">("site"));
    REQUIRE(python);
    CHECK(holds(*python, "sys.dont_write_bytecode and sys.argv[-1] == 'pth'"));
    CHECK(python->reconfigure(pf::set<"optimization_level">(1)));
    CHECK(python->start_sub()->run("import os, sys; sys.exit(os.path.abspath('site/linked') not in sys.path)") == 0);
}

TEST_CASE("options are neither lost nor read again by a change") {
    auto python = cpy::start<cpy::python>(pf::arguments{"python", "-Xpycache_prefix=/cache"});
    python->run("import sys; sys._xoptions['script'] = 'kept'");
    CHECK(python->reconfigure(pf::append<"xoptions">("host")));
    CHECK(holds(*python, "sys._xoptions['script'] == 'kept' and sys._xoptions['host']"));
    CHECK(python->reconfigure(pf::set<"pycache_prefix">(pf::unset)).error().has("not-changeable"));
    CHECK(python->reconfigure(pf::set<"pycache_prefix">(pf::unset), pf::set<"xoptions">("host")));
    CHECK(holds(*python, "sys.pycache_prefix is None"));
}
