// Starting, with stages, modules and failures.
#include "host.hpp"

#include <preflight/stages/timer.hpp>

namespace {

constexpr auto tuned = cpy::embedded.with(pf::set<"optimization_level">(2), pf::set<"write_bytecode">(false),
                                          pf::append<"extra_paths">(cpy::exe_dir / "scripts"));
constexpr auto needs_help = cpy::embedded.with(pf::set<"use_environment">(true));

} // namespace

TEST_CASE("a start is as configured") {
    static_assert(cpy::check<tuned>);
    static_assert(!std::is_copy_constructible_v<cpy::interpreter>);
    const char* argv[] = {"host", "-O"};
    auto python =
        cpy::start<tuned>(pf::set<"venv">(std::getenv("NOT_SET")), pf::arguments(2, argv), pf::set<"hash_seed">(7));
    REQUIRE(python);
    CHECK(holds(*python, "sys.flags.optimize == 2 and sys.argv == ['host', '-O'] and sys.flags.utf8_mode"));
    CHECK(holds(*python, "any(entry.endswith('/scripts') for entry in sys.path)"));
    CHECK(says(python->warnings(), "path-missing", "/scripts"));
    CHECK(python->config().get<"optimization_level">() == 2);
    CHECK(python->config().origin<"use_hash_seed">() == "implied by hash_seed");
    CHECK(python->finalize());
    CHECK((Py_IsInitialized() == 0 && !python->is_running() && python->run("pass") == 1));
}

TEST_CASE("a rule that waits for run time has the same words and a fallback works") {
    auto refused = cpy::start<needs_help>(pf::set<"isolated">(true));
    REQUIRE(!refused);
    CHECK(says(refused.error().problems, "isolation-wins", "Set isolated = false as well."));
    CHECK(cpy::start(pf::set<"home">("/no/such/home")).error().has("stdlib-missing"));
    CHECK(
        says(cpy::start(cpy::config(cpy::embedded).set("verbos", "1")).error().problems, "unknown-field", "verbose?"));
    CHECK(cpy::start<needs_help>(pf::set<"isolated">(false)));
}

TEST_CASE("a host without parsers starts from the same values and shows them alike") {
    const pf::store full(pf::table_of<cpy::schema>, cpy::header_target);
    pf::store bare(cpy::detail::bare_table(), cpy::header_target);
    REQUIRE(bare == full);
    for (std::size_t i = 0; i < full.size(); ++i) {
        CAPTURE(full.field(i).name);
        CHECK((bare.has(i) == full.has(i) && bare.field(i).type.is_path == full.field(i).type.is_path));
        CHECK(
            (bare.field(i).companion == full.field(i).companion && bare.field(i).type.bits == full.field(i).type.bits));
        for (const std::int64_t number : {-1, 0, 1, 2}) {
            pf::cell packed;
            pf::cell declared;
            store_number(bare.field(i), packed, number);
            store_number(full.field(i), declared, number);
            CHECK(show_field(bare.field(i), packed) == show_field(full.field(i), declared));
        }
    }
}

TEST_CASE("a built-in module lasts for its run") {
    {
        auto python = cpy::start(cpy::builtin_module<"host">(make_host_module));
        REQUIRE(python);
        CHECK(holds(*python, "__import__('host').__doc__ == 'from the host'"));
    }
    CHECK(cpy::start(cpy::builtin_module<"time">(make_host_module)).error().has("builtin-module"));
    auto python = cpy::start();
    CHECK(holds(*python, "'host' not in sys.builtin_module_names"));
}

TEST_CASE("stages run at the five pauses and are undone in reverse") {
    std::string seen;
    const auto look = [&seen](char mark) {
        return [&seen, mark] {
            const bool has_core = PyGILState_GetThisThreadState() != nullptr;
            const bool has_site = has_core && PyDict_GetItemString(PyImport_GetModuleDict(), "site") != nullptr;
            seen += {mark, static_cast<char>('0' + (has_core ? 1 : 0) + Py_IsInitialized() + (has_site ? 1 : 0)), ' '};
        };
    };
    pf::stage_timer timer;
    {
        auto python =
            cpy::start(pf::stage<"e">(look('e')).needs<"site">().undo(look('E')),
                       pf::stage<"d">(look('d')).needs<"streams">().before<"site">().undo(look('D')),
                       pf::stage<"c">(look('c')).needs<"core">().undo(look('C')),
                       pf::stage<"b">(look('b')).needs<"preconfig">().undo(look('B')),
                       pf::stage<"a">(look('a')).undo(look('A')), pf::stage<"f">(look('f')).needs<"e">(), &timer);
        REQUIRE(python);
        CHECK(timer.times().size() == python->plan().names().size());
    }
    CHECK(seen == "a0 b0 c1 d2 e3 f3 E3 D3 C3 B0 A0 ");
}

TEST_CASE("a failure at any pause is undone and Python can start again") {
    for (const char failing : std::string_view("abcde")) {
        std::string seen;
        const auto step = [&seen, failing](char mark) {
            return [&seen, failing, mark]() -> pf::result<> {
                seen += mark;
                if (mark == 'd' && failing == 'd') throw std::runtime_error("thrown");
                if (mark == failing) return pf::fail("refused");
                return {};
            };
        };
        auto python = cpy::start(pf::set<"utf8_mode">(false), pf::stage<"a">(step('a')).undo(step('A')),
                                 pf::stage<"b">(step('b')).needs<"preconfig">().undo(step('B')),
                                 pf::stage<"c">(step('c')).needs<"core">().undo(step('C')),
                                 pf::stage<"d">(step('d')).needs<"encodings">().undo(step('D')),
                                 pf::stage<"e">(step('e')).needs<"site">().undo(step('E')));
        REQUIRE(!python);
        const auto count = static_cast<std::size_t>(failing - 'a');
        CHECK(python.error().stage == std::string(1, failing));
        CHECK(seen == std::string("abcde").substr(0, count + 1) + std::string("DCBA").substr(4 - count));
        auto again = cpy::start();
        REQUIRE(again);
        CHECK(holds(*again, "sys.flags.utf8_mode"));
    }
}

TEST_CASE("a failure inside libpython is undone and bars later starts") {
    std::string seen;
    auto python = cpy::start(cpy::config(cpy::embedded).set<"stdio_encoding">("hex").allow<"bad-encoding">(),
                             pf::stage<"a">().undo([&] { seen += 'A'; }),
                             pf::stage<"c">().needs<"core">().undo([&] { seen += 'C'; }));
    REQUIRE(!python);
    CHECK(says(python.error().problems, "libpython", "LookupError"));
    CHECK((python.error().stage == "streams" && seen == "CA"));
    CHECK(cpy::start().error().has("failed-before"));
}

TEST_CASE("a guard on a run-time value is checked before any stage runs") {
    bool has_run = false;
    auto python = cpy::start(pf::set<"site_import">(false), pf::stage<"first">([&] { has_run = true; }),
                             pf::stage<"plugins">().needs<"site">());
    CHECK(says(python.error().problems, "stage-switched-off",
               "plugins needs site, which is switched off by site_import = false"));
    CHECK(!has_run);
    const auto with_site = [](const auto& config) { return pf::get<"site_import">(config).value_or(false); };
    const auto if_asked = [](const auto& /*config*/) { return std::getenv("NOT_SET") != nullptr; };
    CHECK(cpy::start<cpy::lean>(pf::stage<"a">().needs<"site">().when(with_site),
                                pf::stage<"b">().needs<"site">().when(if_asked)));
}

TEST_CASE("a first stage may prepare the machine") {
    const auto stdlib = cpy::resolve(cpy::embedded)->get<"stdlib_dir">().value_or("");
    const auto unpack = [&](const cpy::config& config) {
        std::filesystem::create_symlink(stdlib.c_str(), config.get<"bundle">()->c_str());
    };
    CHECK(cpy::start(pf::set<"bundle">(scratch() / "unpacked"), pf::stage<"unpack">(unpack)));
}

TEST_CASE("a running Python is named and can be joined") {
    CHECK(cpy::attach().error().has("not-running"));
    auto raw = cpy::to_raw(tuned);
    REQUIRE(raw);
    REQUIRE(PyStatus_Exception(Py_InitializeFromConfig(raw->get())) == 0);
    CHECK(cpy::start().error().has("already-running"));
    {
        auto python = cpy::attach();
        REQUIRE(python);
        CHECK(holds(*python, "any(entry.endswith('/scripts') for entry in sys.path)"));
        CHECK(python->config().get<"optimization_level">() == 2);
    }
    CHECK(Py_IsInitialized() != 0);
    CHECK(Py_FinalizeEx() == 0);
}

TEST_CASE("an uncaught exception is left for the debugger") {
    auto python = cpy::start();
    CHECK(python->run("import sys; sys.excepthook = lambda *_: None; 1 / 0") == 1);
    CHECK(holds(*python, "sys.last_type is ZeroDivisionError and sys.last_traceback"));
}

TEST_CASE("a stage that leaves an exception pending has failed") {
    const auto forgetful = [] { PyErr_SetString(PyExc_ValueError, "left behind"); };
    auto python = cpy::start(pf::stage<"forgetful">(forgetful).needs<"site">());
    REQUIRE(!python);
    CHECK(
        (python.error().stage == "forgetful" && says(python.error().problems, "exception", "ValueError: left behind")));
}

TEST_CASE("a built-in module inside a package imports or is warned of") {
    auto python = cpy::start(cpy::builtin_module<"json.host">(make_host_module));
    REQUIRE(python);
    const int status = python->run("try: import json.host\nexcept ImportError: raise SystemExit(1)");
    CHECK(says(python->warnings(), "builtin-module", "json.host") == (status != 0));
}

TEST_CASE("site is imported eagerly after a pause") {
    std::ofstream("sitecustomize.py") << "import colorsys\n";
    auto python = cpy::start(pf::append<"xoptions">(PY_MINOR_VERSION >= 15 ? "lazy_imports=all" : nullptr),
                             pf::append<"priority_paths">("."));
    REQUIRE(python);
    CHECK(holds(*python, "'colorsys' in sys.modules"));
    if (PY_MINOR_VERSION >= 15) CHECK(holds(*python, "sys.get_lazy_imports() == 'all'"));
}

TEST_CASE("code still runs from an undo and from atexit") {
    std::string seen;
    auto python = cpy::start(calling_module, pf::stage<"plugins">().needs<"site">().undo([] { callback(); }));
    callback = [&] {
        seen += std::to_string(python->run("raise SystemExit(7)"));
        CHECK((python->finalize() && python->start_sub().error().has("not-running")));
    };
    python->run("import atexit, host; atexit.register(host.call)");
    CHECK(python->finalize());
    CHECK(seen == "77");
}
