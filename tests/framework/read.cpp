#include "server.hpp"

#include <cstdlib>

namespace {

constexpr auto tool = pf::schema(
    pf::field<"level", int>("").env("LEVEL", pf::combine::maximum).flag("-O", pf::combine::count),
    pf::field<"home", pf::maybe<pf::text>>("").env("HOME_DIR", pf::combine::if_unset),
    pf::field<"paths", pf::list<pf::text>>("").env("PATHS", pf::combine::append).flag("-I", pf::combine::append),
    pf::field<"jobs", pf::maybe<int>>("").env("JOBS").otherwise(2),
    pf::field<"color", bool>("").defaults_to(true).flag("-n", pf::reading().gives(0)));
constexpr auto homely = pf::defaults<tool>.with(pf::set<"home">("/here"), pf::append<"paths">("a"));
constexpr auto on_ssh = production.with(pf::set<"port">(22));

} // namespace

TEST_CASE("a later layer wins, and each value knows its origin") {
    constexpr auto load = [] {
        return pf::load<production>(pf::environment({{"SERVER_PORT", "80"}, {"SERVER_HOST", "a"}}),
                                    pf::arguments({"server", "--host=b", "--tls", "-tx", "--tag", "y"}));
    };
    CHECK_BOTH(load()->get<"port">() == 80 && load()->origin<"port">() == "environment: SERVER_PORT");
    CHECK_BOTH(load()->get<"host">() == "b" && load()->origin<"host">() == "command line: --host");
    CHECK_BOTH(load()->get<"tls">() && load()->get<"tags">() == pf::list<pf::text>{"x", "y"});
}

TEST_CASE("each source combines as its field says") {
    constexpr auto load = [] {
        return pf::load<homely>(
            pf::arguments({"tool", "-OOn", "-I", "b"}),
            pf::environment({{"LEVEL", "1"}, {"HOME_DIR", "/there"}, {"PATHS", "c"}, {"JOBS", ""}}));
    };
    CHECK_BOTH(load()->get<"level">() == 2 && load()->origin<"level">() == "command line: -O");
    CHECK_BOTH(load()->get<"home">() == "/here" && !load()->get<"color">() && load()->get<"jobs">() == 2);
    CHECK_BOTH(load()->get<"paths">() == pf::list<pf::text>{"a", "b", "c"});
    CHECK_BOTH(pf::load<homely>(pf::environment({{"LEVEL", "3"}}))->get<"level">() == 3);
}

TEST_CASE("the process's own environment is read") {
    REQUIRE(setenv("SERVER_PORT", "81", 1) == 0);
    CHECK(pf::load<production>(pf::environment())->get<"port">() == 81);
    unsetenv("SERVER_PORT");
}

TEST_CASE("every mistake is reported at once") {
    constexpr auto load = [] {
        return pf::load<production>(pf::arguments({"server", "--prot=1", "-p", "0", "--host"}));
    };
    CHECK_BOTH(!load() && load().error().exit_code == 2 && load().error().has("missing-value"));
    CHECK_BOTH(says(load().error().problems, "unknown-flag", "Did you mean --port?"));
    CHECK_BOTH(says(load().error().problems, "bad-value", "(command line: -p)"));
}

TEST_CASE("--help is a request, with exit status 0") {
    constexpr auto load = [] { return pf::load<production>(pf::arguments({"server", "--help"})); };
    CHECK_BOTH(!load() && load().error().exit_code == 0 && pf::contains(load().error().output, "TCP port"));
}

TEST_CASE("a rule on a field that a layer may set waits for run time") {
    CHECK_BOTH(pf::load<on_ssh>(pf::environment({{"SERVER_PORT", "80"}})).has_value());
    CHECK_BOTH(pf::load<on_ssh>(pf::environment({{"OTHER", "80"}})).error().has("ssh-port"));
}

TEST_CASE("a pipeline runs in order, stops when told, and can be extended") {
    constexpr auto digit = [](int value) { return [value](int& state) { state = state * 10 + value; }; };
    static constexpr auto base = pf::pipeline(pf::pass<"one">(digit(1)), pf::pass<"three">(digit(3)));
    constexpr auto outcome = [](const auto& passes) {
        int state = 0;
        return passes.run(state) ? state : -state;
    };
    CHECK_BOTH(outcome(base.before<"three">(pf::pass<"two">(digit(2))).then(pf::pass<"four">(digit(4)))) == 1234);
    CHECK_BOTH(outcome(base.after<"one">(pf::pass<"stop">([](int&) { return false; }))) == -1);
}

TEST_CASE("load takes custom passes") {
    static constexpr auto passes =
        pf::pipeline(pf::pass<"shift">([](server_config& config) { config.set<"port">(config.get<"port">() + 1); }),
                     pf::pass<"refuse">([](server_config& config) -> pf::result<> {
                         if (config.get<"port">() == 81) return pf::fail("Not this one.");
                         return {};
                     }));
    CHECK_BOTH(pf::load<production>(passes)->get<"port">() == 444);
    CHECK_BOTH(says(pf::load<production>(pf::set<"port">(80), passes).error().problems, "failed", "Not this one."));
}
