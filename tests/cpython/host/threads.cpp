// Threads and sub-interpreters.
#include "host.hpp"

#include <atomic>
#include <utility>
#include <vector>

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
    CHECK((Py_Version >= 0x030E0700 ? outcome.has_value() : !outcome && outcome.error().has("daemon-thread")));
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

TEST_CASE("a worker that a passing thread started is waited for") {
    auto python = cpy::start<released>();
    auto sub = python->start_sub();
    const auto work = [](const std::string& file) {
        return "import threading\nworker = threading.Timer(0.2, open, ['" + file +
               "', 'w'])\nworker.daemon = False\nworker.start()";
    };
    std::thread([&] { CHECK(python->run(work("main")) + sub->run(work("sub")) == 0); }).join();
    CHECK(python->finalize());
    CHECK((std::filesystem::exists("main") && std::filesystem::exists("sub")));
}

TEST_CASE("a daemon that starts as a sub-interpreter ends does not abort the host") {
    auto python = cpy::start();
    CHECK(python->start_sub()->run("import threading\n"
                                   "daemon = threading.Thread(target=threading.Event().wait, daemon=True)\n"
                                   "threading.Timer(0.4, daemon.start).start()") == 0);
    CHECK(python->run("pass") == 0);
}

TEST_CASE("scopes nest on any thread and the main interpreter can be reached from them") {
    auto python = cpy::start<released>();
    auto first = python->start_sub();
    auto second = python->start_sub();
    python->run("who = 'main'");
    first->run("who = 'first'");
    second->run("who = 'second'");
    const auto is = [](const std::string& who) {
        return PyRun_SimpleString(("assert who == '" + who + "'").c_str()) == 0;
    };
    const auto tour = [&] {
        const auto outer = first->enter();
        CHECK(holds(*python, "who == 'main'"));
        {
            const auto inner = second->enter();
            CHECK(is("second"));
            CHECK(holds(*first, "who == 'first'"));
            const cpy::gil_lock gil;
            CHECK(is("main"));
        }
        CHECK(is("first"));
    };
    tour();
    std::thread(tour).join();
    CHECK(holds(*python, "who == 'main'"));
    CHECK(python->finalize());
}

TEST_CASE("a lock may outlive Python or come before it") {
    const cpy::gil_lock before;
    auto python = cpy::start<released>();
    REQUIRE(python);
    const cpy::gil_lock during;
    CHECK(python->finalize());
}

TEST_CASE("a sub-interpreter of an attached Python ends with its owner") {
    auto python = cpy::start();
    auto joined = cpy::attach();
    auto sub = joined->start_sub();
    REQUIRE(sub);
    CHECK(python->finalize());
    CHECK((!joined->is_running() && !sub->is_running() && joined->run("pass") == 1));
}

TEST_CASE("a sub-interpreter without a standard library fails without ending the host") {
    auto python = cpy::start(pf::set<"use_frozen_modules">(false));
    REQUIRE(python->reconfigure(pf::set<"module_search_paths">("/nowhere")));
    if (PY_MINOR_VERSION != 15) CHECK(!python->start_sub()); // 3.15 has encodings built in
    CHECK(python->run("pass") == 0);
}

TEST_CASE("the host can be called while a sub-interpreter starts and ends") {
    std::ofstream("sitecustomize.py") << "import atexit, host\nhost.call()\natexit.register(host.call)\n";
    callback = [] {};
    auto python = cpy::start(calling_module, pf::append<"priority_paths">("."));
    REQUIRE(python);
    int calls = 0;
    callback = [&] { calls += python->run("pass") == 0 ? 1 : 0; };
    {
        auto sub = python->start_sub();
        CHECK(calls == 1);
        callback = [&] { calls += python->run("pass") + sub->run("pass") == 0 ? 1 : 0; };
        CHECK(python->finalize());
    }
    CHECK(calls == 2);
}

TEST_CASE("a lock inside a lock keeps its locals") {
    auto python = cpy::start(calling_module);
    callback = [&] {
        const cpy::gil_lock gil;
        python->run("import threading; mine = threading.local(); mine.value = 1");
        CHECK(holds(*python, "mine.value == 1"));
    };
    CHECK(python->start_sub()->run("import host, threading\nworker = threading.Thread(target=host.call)\n"
                                   "worker.start(); worker.join()") == 0);
}

TEST_CASE("a daemon inside the host does not abort the shutdown") {
    static auto python = cpy::start(calling_module);
    static std::atomic<int> calls = 0;
    callback = [] {
        const char* forever = "while True: time.sleep(0.001)";
        const cpy::gil_lock gil;
        if (++calls == 1) PyRun_SimpleString(forever);
        python->run(forever);
    };
    python->run("import host, threading, time\nfor _ in 1, 2: threading.Thread(target=host.call, daemon=True).start()");
    while (calls < 2) python->run("time.sleep(0.01)");
    CHECK(python->finalize());
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

TEST_CASE("a thread that asks for the GIL while Python is torn down is held") {
    static PyMemAllocatorEx raw;
    static std::atomic<int> asked = 0;
    static std::atomic<int> admitted = 0;
    static thread_local int last_step = -1; // other threads free memory too
    auto python = cpy::start();
    PyMem_GetAllocator(PYMEM_DOMAIN_RAW, &raw);
    PyMemAllocatorEx hook = raw;
    // Freeing is the only call to a host late in the teardown. One thread asks before PyGILState ends, and one after.
    hook.free = [](void* context, void* block) {
        raw.free(context, block);
        if (last_step < 0 || Py_IsInitialized() != 0 || PyInterpreterState_Main() == nullptr) return;
        const int step = PyGILState_GetThisThreadState() != nullptr ? 1 : 2;
        if (std::exchange(last_step, step) == step) return;
        const int before = asked;
        std::thread([] {
            ++asked;
            const cpy::gil_lock gil;
            if (PyInterpreterState_Main() != nullptr) ++admitted;
        }).detach();
        while (asked == before) std::this_thread::yield();
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    };
    PyMem_SetAllocator(PYMEM_DOMAIN_RAW, &hook);
    last_step = 0;
    CHECK(python->finalize());
    CHECK((asked > 0 && admitted == 0));
}

TEST_CASE("a thread can take a lock during atexit and after the end") {
    static int locks = 0;
    auto python = cpy::start(calling_module);
    static constexpr auto lock_elsewhere = [] {
        std::thread([] {
            const cpy::gil_lock gil;
            ++locks;
        }).join();
    };
    callback = [] {
        PyThreadState* state = PyEval_SaveThread();
        lock_elsewhere();
        PyEval_RestoreThread(state);
    };
    python->run("import atexit, host; atexit.register(host.call)");
    Py_AtExit(lock_elsewhere);
    CHECK(python->finalize());
    lock_elsewhere();
    CHECK(locks == 3);
}

TEST_CASE("Python can be restarted under a lock") {
    auto python = cpy::start();
    {
        const cpy::gil_lock gil;
        CHECK(python->finalize());
        python = cpy::start<released>();
    }
    CHECK(python->run("pass") == 0);
}
