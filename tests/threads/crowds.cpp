// More threads and more rounds than the cases of cpython/host/threads.cpp, for ThreadSanitizer to watch.
#include <preflight/cpython.hpp>

#include "../support/check.hpp"

#include <atomic>
#include <thread>
#include <vector>

namespace cpy = preflight::cpython;

namespace {

constexpr int thread_count = 4;
constexpr auto released = cpy::embedded.with(pf::set<"release_gil">(true));

/// How many of the threads succeed. They share nothing else, since an atomic would order them and hide a race.
template <class Work>
int count_in_threads(const Work& work) {
    std::atomic<int> successes = 0;
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (int i = 0; i < thread_count; ++i)
        threads.emplace_back([&, i] { successes.fetch_add(work(i) ? 1 : 0, std::memory_order_relaxed); });
    for (std::thread& each : threads) each.join();
    return successes;
}

} // namespace

TEST_CASE("threads take turns to start and finalize") {
    const int successes = count_in_threads([](int /*index*/) {
        for (int starts = 0; starts < 3; std::this_thread::yield()) {
            auto python = cpy::start();
            if (python ? python->run("pass") != 0 : !python.error().has("already-running")) return false;
            starts += python ? 1 : 0;
        }
        return true;
    });
    CHECK(successes == thread_count);
}

TEST_CASE("threads make and end sub-interpreters") {
    auto python = cpy::start<released>();
    REQUIRE(python);
    const auto settings = PY_MINOR_VERSION >= 12 ? cpy::sub_config(cpy::own_gil) : cpy::sub_config(cpy::shared_gil);
    const int successes = count_in_threads([&](int /*index*/) {
        for (int round = 0; round < 5; ++round) {
            auto sub = python->start_sub(settings);
            if (!sub || sub->run("pass") != 0) return false;
        }
        return true;
    });
    CHECK(successes == thread_count);
}

TEST_CASE("threads predict and diagnose") {
    const int successes = count_in_threads([](int index) {
        const cpy::config config = cpy::config(cpy::python).set<"verbose">(index).set<"use_environment">(false);
        return cpy::resolve(config)->get<"verbose">() == index && !pf::has_errors(cpy::diagnose(config));
    });
    CHECK(successes == thread_count);
}

TEST_CASE("threads run code and read the configuration") {
    auto python = cpy::start<released>();
    REQUIRE(python);
    const int successes = count_in_threads([&](int /*index*/) {
        for (int round = 0; round < 20; ++round)
            if (python->run("pass") != 0 || python->config().get<"isolated">() != true) return false;
        return true;
    });
    CHECK(successes == thread_count);
}

TEST_CASE("one thread reconfigures while others read the configuration") {
    auto python = cpy::start<released>();
    REQUIRE(python);
    const int successes = count_in_threads([&](int index) {
        for (int round = 0; round < 20; ++round) {
            if (index == 0 && !python->reconfigure(pf::set<"argv">("host", pf::to_text(round)))) return false;
            if (python->config().get<"argv">().empty()) return false;
        }
        return true;
    });
    CHECK(successes == thread_count);
}
