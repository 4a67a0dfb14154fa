#include "server.hpp"

#include <preflight/stages/timer.hpp>

#include <stdexcept>

namespace {

constexpr auto uses_tls = [](const auto& config) { return pf::get<"tls">(config); };
constexpr auto guarded = pf::graph(pf::stage<"keys">().when(uses_tls), pf::stage<"https">().needs<"keys">());

/// Runs a, b and c, of which `failing` fails, and gives the trace of runs (lower case) and undos (upper case).
constexpr pf::text trace_with(char failing) {
    pf::text trace;
    const auto step = [&](char letter) {
        return [&trace, letter, failing]() -> pf::result<> {
            trace += letter;
            if (letter == failing) return pf::fail("No.");
            return {};
        };
    };
    {
        const auto started = pf::run(pf::graph(pf::stage<"c">(step('c')).needs<"b">().undo(step('C')),
                                               pf::stage<"b">(step('b')).undo(step('B')),
                                               pf::stage<"a">(step('a')).before<"b">().undo(step('A'))));
        trace += started ? std::string_view("+") : started.error().stage.view();
    }
    return trace;
}

} // namespace

TEST_CASE("the order is stable") {
    constexpr auto stages = pf::graph(pf::stage<"http">().needs<"db">(), pf::stage<"log">(), pf::stage<"db">(),
                                      pf::stage<"last">(), pf::stage<"early">().before<"log">());
    CHECK_BOTH(pf::to_text(stages) == "db\nhttp  needs db\nlast\nearly  before log\nlog\n");
}

TEST_CASE("finished stages are undone in reverse, after a failure and at shutdown") {
    CHECK_BOTH(trace_with(' ') == "abc+CBA");
    CHECK_BOTH(trace_with('a') == "aa");
    CHECK_BOTH(trace_with('b') == "abAb");
    CHECK_BOTH(trace_with('c') == "abcBAc");
    CHECK_BOTH(trace_with('B') == "abc+CBA");
}

TEST_CASE("an exception names its stage and undoes the others") {
    int undone = 0;
    const auto started = pf::run(pf::graph(pf::stage<"db">().undo([&] { ++undone; }),
                                           pf::stage<"http">([] { throw std::runtime_error("port in use"); })));
    REQUIRE(!started);
    CHECK(says(started.error().problems, "exception", "The stage http failed: port in use"));
    CHECK(undone == 1);
}

TEST_CASE("a failed undo can be observed") {
    auto started = pf::run(pf::graph(pf::stage<"db">().undo([]() -> pf::result<> { return pf::fail("Disk full."); })));
    CHECK(started.stop().error().stage == "db");
    CHECK(started.stop().has_value());
}

TEST_CASE("guards are asked before any stage runs") {
    int ran = 0;
    const auto stages = pf::graph(pf::stage<"first">([&] { ++ran; }), pf::stage<"keys">([&] { ++ran; }).when(uses_tls),
                                  pf::stage<"https">().needs<"keys">());
    const auto refused = pf::run(stages, server_config());
    REQUIRE(!refused);
    CHECK(
        says(refused.error().problems, "stage-switched-off", "https needs keys, which is switched off by tls = false"));
    CHECK(ran == 0);
    CHECK(static_cast<bool>(pf::run(stages, server_config().set<"tls">(true))));
    CHECK(ran == 2);
    CHECK_BOTH(!pf::valid(production, guarded) && pf::valid(production.with(pf::set<"tls">(true)), guarded));
}

TEST_CASE("an undo sees the config after the caller's is gone") {
    int port = 0;
    auto started = pf::run(pf::graph(pf::stage<"a">().undo([&](const server_config& c) { port = c.get<"port">(); })),
                           server_config(production));
    CHECK(started.stop().has_value());
    CHECK(port == 443);
}

TEST_CASE("stages are timed when asked") {
    static constexpr auto stages = pf::graph(pf::stage<"b">().needs<"a">(), pf::stage<"a">());
    pf::stage_timer timer;
    CHECK(static_cast<bool>(pf::run<stages>(&timer)));
    REQUIRE(timer.times().size() == 2);
    CHECK(timer.times()[0].name == "a");
}

TEST_CASE("graphs and plans are drawn, and names stay text") {
    CHECK_BOTH(pf::to_text(pf::plan(guarded, production)) == "- keys  off: tls = false (default)\n+ https\n");
    CHECK_BOTH(pf::to_mermaid(guarded) == "flowchart TD\n    s0[\"keys\"]\n    s1[\"https\"]\n    s0 --> s1\n");
    CHECK_BOTH(pf::contains(pf::to_mermaid(pf::plan(guarded, production)), ":::off"));
    CHECK_BOTH(pf::contains(pf::to_mermaid(pf::graph(pf::stage<"a\"]<b>">())), "a#34;]#60;b#62;"));
}
