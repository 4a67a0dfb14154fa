// What a run leaves in the host's process, and what it finds there.
#include "host.hpp"

#include <clocale>
#include <csignal>

#if PY_MINOR_VERSION >= 13 // only the headers have dropped them
extern "C" void PySys_AddXOption(const wchar_t*);
extern "C" void PySys_AddWarnOption(const wchar_t*);
#endif

namespace {

void (*handler_of(int number))(int) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    return action.sa_handler;
}

void hosts_handler(int /*number*/) {}

} // namespace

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

TEST_CASE("a handler that the host installs while Python runs stays") {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGPIPE, SIG_DFL);
    {
        auto python = cpy::start(pf::stage<"handlers">([] { std::signal(SIGUSR1, hosts_handler); }).needs<"core">(),
                                 pf::set<"install_signal_handlers">(true));
        REQUIRE(python);
        std::signal(SIGPIPE, hosts_handler);
    }
    CHECK((handler_of(SIGUSR1) == hosts_handler && handler_of(SIGPIPE) == hosts_handler));
    CHECK((handler_of(SIGINT) == SIG_DFL));
    {
        auto python = cpy::start<core_only>();
        std::signal(SIGTERM, hosts_handler);
        REQUIRE(python->finish());
        std::signal(SIGPIPE, SIG_IGN);
    }
    CHECK((handler_of(SIGTERM) == hosts_handler && handler_of(SIGPIPE) == SIG_IGN));
}

TEST_CASE("a locale that the host chooses while Python runs stays") {
    setenv("LANG", "C", 1);
    unsetenv("LC_ALL");
    {
        auto python = cpy::start<cpy::python>();
        REQUIRE(std::setlocale(LC_TIME, "C.UTF-8") != nullptr);
    }
    CHECK(std::string(std::setlocale(LC_TIME, nullptr)) == "C.UTF-8");
    CHECK(std::string(std::setlocale(LC_CTYPE, nullptr)) == "C");
}

TEST_CASE("an earlier pre-initialization is named where it wins") {
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 0;
    REQUIRE(PyStatus_Exception(Py_PreInitialize(&early)) == 0);
    CHECK(says(cpy::start().error().problems, "preinitialized", "utf8_mode"));
    CHECK(cpy::start(pf::set<"utf8_mode">(false)));
    early.utf8_mode = 1;
    REQUIRE(PyStatus_Exception(Py_PreInitialize(&early)) == 0);
    auto python = cpy::start();
    REQUIRE(python);
    CHECK(holds(*python, "sys.flags.utf8_mode"));
}

TEST_CASE("options that were added before the start survive its pauses") {
    const auto add = [] {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
        PySys_AddXOption(L"early=1");
        PySys_AddWarnOption(L"ignore");
#pragma GCC diagnostic pop
    };
    auto python = cpy::start<cpy::lean>(pf::stage<"options">(add).needs<"preconfig">(), pf::append<"extra_paths">("."));
    REQUIRE(python);
    CHECK(holds(*python, "sys._xoptions == {'early': '1'} and sys.warnoptions == ['ignore']"));
}

TEST_CASE("the digit limit of a second start takes effect or is refused") {
    const auto start_with = [](const char* option) { return cpy::start<cpy::python>(pf::arguments{"python", option}); };
    CHECK(start_with("-Xint_max_str_digits=700"));
    auto python = start_with("-Xint_max_str_digits=800");
    if (PY_MINOR_VERSION == 11)
        CHECK(says(python.error().problems, "restart-ignored", "700"));
    else
        CHECK(holds(*python, "sys.get_int_max_str_digits() == 800"));
}

TEST_CASE("an import in a sub-interpreter counts against the next start") {
    CHECK(cpy::start()->start_sub()->run("import decimal") == 0);
    CHECK(says(cpy::start()->warnings(), "restart-unsafe", "decimal") == (PY_MINOR_VERSION == 12));
}

TEST_CASE("a handler from atexit stays and so does a whole locale") {
    setenv("LC_ALL", "C.UTF-8", 1);
    {
        auto python = cpy::start<cpy::python>(calling_module);
        callback = [] { std::signal(SIGTERM, hosts_handler); };
        python->run("import atexit, host; atexit.register(host.call)");
        std::setlocale(LC_ALL, "");
    }
    CHECK((handler_of(SIGTERM) == hosts_handler && std::string(std::setlocale(LC_CTYPE, nullptr)) == "C.UTF-8"));
}

TEST_CASE("an earlier pre-initialization that does no harm is accepted") {
    setenv("LANG", "C", 1);
    unsetenv("LC_ALL");
    unsetenv("LC_CTYPE");
    REQUIRE(cpy::to_raw(cpy::python));
    auto python = cpy::start<cpy::python>();
    REQUIRE(python);
    CHECK((python->warnings().empty() && holds(*python, "sys.flags.utf8_mode")));
}

TEST_CASE("an earlier pre-initialization that leaves Python in ASCII is named") {
    setenv("LC_ALL", "C.UTF-8", 1);
    REQUIRE(cpy::to_raw(cpy::config(cpy::isolated).set<"utf8_mode">(false)));
    CHECK(cpy::to_raw(cpy::embedded).error().has("preinitialized"));
    auto python = cpy::start<cpy::python>(pf::set<"utf8_mode">(false));
    REQUIRE(python);
    CHECK((says(python->warnings(), "preinitialized", "configure_locale") &&
           holds(*python, "sys.stdout.encoding == 'ascii'")));
}
