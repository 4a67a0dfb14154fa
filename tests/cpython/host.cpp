// Tests that need a host of their own. Python can fail only once in a process, so test_hosts.py runs each in a new one.
#include <preflight/cpython.hpp>
#include <preflight/stages/timer.hpp>

#include "../support/check.hpp"

#include <atomic>
#include <clocale>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace cpy = preflight::cpython;

namespace {

PyObject* make_host_module() {
    static PyModuleDef definition{
        PyModuleDef_HEAD_INIT, "host", "from the host", 0, nullptr, nullptr, nullptr, nullptr, nullptr};
    return PyModuleDef_Init(&definition);
}

/// Whether an expression is true. Assertions are no use, since some tests optimize.
template <class Interpreter>
bool holds(Interpreter& python, const std::string& expression) {
    return python.run("import sys, os\nsys.exit(0 if " + expression + " else 1)") == 0;
}

void (*handler_of(int number))(int) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    return action.sa_handler;
}

void hosts_handler(int /*number*/) {}

std::filesystem::path scratch() { return std::filesystem::current_path(); }

constexpr auto tuned = cpy::embedded.with(pf::set<"optimization_level">(2), pf::set<"write_bytecode">(false),
                                          pf::append<"extra_paths">(cpy::exe_dir / "scripts"));
constexpr auto needs_help = cpy::embedded.with(pf::set<"use_environment">(true));
constexpr auto core_only = cpy::embedded.with(pf::set<"_init_main">(false));
constexpr auto released = cpy::embedded.with(pf::set<"release_gil">(true));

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

TEST_CASE("of two threads that race to start one wins") {
    std::atomic<int> started = 0;
    std::atomic<int> refused = 0;
    const auto race = [&] {
        auto python = cpy::start();
        if (python) ++started;
        if (!python && python.error().has("already-running")) ++refused;
        while (started + refused < 2 && (python || python.error().has("already-running"))) std::this_thread::yield();
    };
    std::thread other(race);
    race();
    other.join();
    CHECK((started == 1 && refused == 1));
}

TEST_CASE("nothing of the first run's paths or flags survives") {
    const std::string prefix = cpy::resolve(cpy::embedded)->get<"prefix">().value_or("");
    std::filesystem::create_symlink(prefix, scratch() / "other");
    CHECK(cpy::start(pf::set<"home">(scratch() / "other"), pf::set<"optimization_level">(2)));
    auto python = cpy::start<cpy::compat>();
    REQUIRE(python);
    CHECK(holds(
        *python,
        "'other' not in sys.prefix + sys._stdlib_dir + str(sys.path) and not sys.flags.optimize + sys.flags.isolated"));
}

TEST_CASE("the paths of a run by other code are not taken for Py_SetPath") {
    auto raw = cpy::to_raw(cpy::embedded);
    REQUIRE(PyStatus_Exception(Py_InitializeFromConfig(raw->get())) == 0);
    REQUIRE(Py_FinalizeEx() == 0);
    CHECK(cpy::resolve(cpy::isolated)->get<"prefix">() != "");
}

TEST_CASE("an uncaught exception is left for the debugger") {
    auto python = cpy::start();
    CHECK(python->run("import sys; sys.excepthook = lambda *_: None; 1 / 0") == 1);
    CHECK(holds(*python, "sys.last_type is ZeroDivisionError and sys.last_traceback"));
}

TEST_CASE("a second start is told what cannot change") {
    {
        auto python = cpy::start(pf::set<"hash_seed">(1), pf::set<"tracemalloc">(1));
        REQUIRE(python);
        python->run("import ctypes");
    }
    CHECK(cpy::start(pf::set<"hash_seed">(2)).error().has("restart-ignored"));
    if (PY_MINOR_VERSION == 11) {
        CHECK(cpy::start(pf::set<"tracemalloc">(1)).error().has("restart-unsafe"));
        CHECK(cpy::start(pf::set<"allocator">("debug")).error().has("restart-unsafe"));
    }
    auto python = cpy::start(pf::set<"hash_seed">(1));
    REQUIRE(python);
    CHECK(says(python->warnings(), "restart-unsafe", "ctypes") == (PY_MINOR_VERSION == 12));
}

TEST_CASE("the host's signals stay") {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGUSR1, hosts_handler);
    {
        auto python = cpy::start();
        CHECK(python->run("import subprocess, signal, asyncio; asyncio.run(asyncio.sleep(0))") == 0);
        CHECK((handler_of(SIGINT) == SIG_DFL && handler_of(SIGPIPE) == SIG_DFL));
        python->run("signal.signal(signal.SIGUSR1, lambda *_: None)");
        std::signal(SIGUSR2, hosts_handler);
    }
    CHECK((handler_of(SIGUSR1) == hosts_handler && handler_of(SIGUSR2) == hosts_handler));
    {
        auto python = cpy::start(pf::set<"ignore_sigpipe">(true));
        CHECK(python->run("import os; r, w = os.pipe(); os.close(r)\ntry: os.write(w, b'x')\nexcept BrokenPipeError: "
                          "raise SystemExit(5)") == 5);
    }
    CHECK((handler_of(SIGPIPE) == SIG_DFL));
}

TEST_CASE("what the python preset changes is put back") {
    std::signal(SIGPIPE, SIG_DFL);
    setenv("LANG", "C", 1);
    unsetenv("LC_ALL");
    unsetenv("LC_CTYPE");
    {
        auto python = cpy::start();
        CHECK((std::getenv("LC_CTYPE") == nullptr && std::string(std::setlocale(LC_ALL, nullptr)) == "C"));
    }
    {
        auto python = cpy::start<cpy::python>();
        CHECK((std::getenv("LC_CTYPE") != nullptr && handler_of(SIGPIPE) == SIG_IGN));
    }
    CHECK((std::getenv("LC_CTYPE") == nullptr && std::string(std::setlocale(LC_ALL, nullptr)) == "C" &&
           handler_of(SIGPIPE) == SIG_DFL));
}

TEST_CASE("output is flushed and its loss can be observed") {
    {
        auto python = cpy::start();
        PyRun_SimpleString("import sys; sys.stdout = open('out', 'w'); print('kept')");
    }
    CHECK(std::filesystem::file_size("out") == 5);
    auto python = cpy::start();
    PyRun_SimpleString("import sys; sys.stdout = open('/dev/full', 'w'); print('lost')");
    const auto finalized = python->finalize();
    CHECK((!finalized && finalized.error().has("output-lost") && finalized.error().exit_code == 120));
}

TEST_CASE("finalization can be skipped") {
    {
        auto python = cpy::start(pf::set<"finalize">(false), cpy::builtin_module<"host">(make_host_module));
        PyRun_SimpleString("import sys; sys.stdout = open('out', 'w'); print('kept')");
    }
    CHECK((Py_IsInitialized() != 0 && std::filesystem::file_size("out") == 5));
    CHECK(cpy::attach()->run("import host") == 0);
}

TEST_CASE("with the GIL released any thread can run code") {
    auto python = cpy::start<released>();
    REQUIRE(python);
    int status = 1;
    std::thread([&] { status = python->run("import threading; ran = True"); }).join();
    CHECK((status == 0 && holds(*python, "ran")));
    CHECK(python->finalize());
}

TEST_CASE("sub-interpreters see the added paths and end before the main one") {
    std::filesystem::create_directories("site/linked");
    std::ofstream("site/more.pth") << "linked\n";
    auto python = cpy::start(pf::append<"priority_paths">("/first"), pf::append<"site_dirs">("site"));
    auto sub = python->start_sub();
    REQUIRE(sub);
    CHECK(holds(*sub,
                "sys.path[0] == '/first' and os.path.abspath('site/linked') in sys.path and 'site' in sys.modules"));
    CHECK(sub->run("import threading; private = 1") == 0);
    CHECK(holds(*python, "'private' not in globals()"));
    CHECK(python->finalize());
    CHECK((!sub->is_running() && sub->run("pass") == 1));
}

TEST_CASE("a sub-interpreter waits for its own workers as it ends") {
    auto python = cpy::start();
    auto sub = python->start_sub();
    CHECK(sub->run("import threading\nthreading.Timer(0.3, open, ['finished', 'w']).start()") == 0);
    CHECK(python->finalize());
    CHECK(std::filesystem::exists("finished"));
}

TEST_CASE("a daemon in a sub-interpreter does not abort the host") {
    auto python = cpy::start();
    {
        auto sub = python->start_sub();
        CHECK(sub->run("import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()") == 0);
    }
    CHECK(python->run("pass") == 0);
    const pf::result<> outcome = python->finalize();
    CHECK((Py_Version >= 0x030E0800 ? outcome.has_value() : !outcome && outcome.error().has("daemon-thread")));
}

TEST_CASE("sub-interpreters work from threads") {
    auto python = cpy::start<released>();
    const auto settings = PY_MINOR_VERSION >= 12 ? cpy::sub_config(cpy::own_gil) : cpy::sub_config(cpy::shared_gil);
    auto shared = python->start_sub(settings);
    REQUIRE(shared);
    shared->run("import threading; runs = []");
    std::atomic<int> failures = 0;
    std::vector<std::thread> threads;
    threads.reserve(4);
    for (int i = 0; i < 4; ++i) {
        threads.emplace_back([&] {
            auto own = python->start_sub(settings);
            failures +=
                own ? own->run("import threading; [str(i) for i in range(20000)]") + shared->run("runs.append(1)") : 1;
        });
    }
    for (std::thread& each : threads) each.join();
    CHECK((failures == 0 && holds(*shared, "len(runs) == 4")));
    std::thread([ended = std::move(shared)] {}).join();
    CHECK(python->finalize());
}

TEST_CASE("a sub-interpreter's rules are CPython's") {
    auto python = cpy::start();
    if (PY_MINOR_VERSION == 11) {
        CHECK(python->start_sub(cpy::own_gil).error().has("own-gil-version"));
        return;
    }
    cpy::sub_config daemons(cpy::own_gil);
    daemons.set<"allow_threads">(false).set<"allow_daemon_threads">(true);
    CHECK(python->start_sub(daemons).error().has("daemons-without-threads"));
    auto sub = python->start_sub(daemons.allow<"daemons-without-threads">());
    CHECK(
        sub->run(
            "import threading\ntry: threading.Thread(daemon=True).start()\nexcept RuntimeError: raise SystemExit(5)") ==
        5);
    cpy::sub_config unchecked(cpy::own_gil);
    unchecked.set<"check_multi_interp_extensions">(false);
    CHECK(python->start_sub(unchecked).error().has("unchecked-extensions"));
    if (PY_MINOR_VERSION > 12) // 3.12 does not survive its own refusal
        CHECK(python->start_sub(unchecked.allow<"unchecked-extensions">()).error().has("libpython"));
}
