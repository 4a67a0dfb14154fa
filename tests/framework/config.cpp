#include "server.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

TEST_CASE("a config has the defaults, then the presets, then what the code sets") {
    static constexpr auto mine = production.with(pf::set<"host">("::1"), pf::append<"tags">("a", "b"));
    CHECK_BOTH(server_config(mine).get<"port">() == 443 && server_config(mine).get<"host">() == "::1");
    CHECK_BOTH(server_config(mine).get<"tags">() == pf::list<pf::text>{"a", "b"});
    CHECK_BOTH(server_config(mine).origin<"port">() == "preset production");
    CHECK_BOTH(server_config(mine).origin<"host">() == "set in code");
    CHECK_BOTH(server_config(mine).origin<"mode">() == "default");
}

TEST_CASE("a config can be chosen by a constant condition") {
    constexpr bool is_live = true;
    const server_config chosen = is_live ? server_config(production) : server_config();
    CHECK(chosen.get<"port">() == 443);
}

TEST_CASE("an unset field is neither true nor false") {
    static_assert(!std::is_constructible_v<bool, pf::maybe<int>>);
    CHECK_BOTH(server_config().get<"workers">() == pf::unset && server_config().get<"workers">() != 0);
    CHECK_BOTH(server_config().get<"workers">().value_or(4) == 4);
    CHECK_BOTH(server_config().set<"workers">(2).get<"workers">() == 2);
    CHECK_BOTH(server_config().set<"workers">(2).set<"workers">(-1).get<"workers">() == pf::unset);
    CHECK_BOTH(server_config().set<"certificate">("").get<"certificate">() != pf::unset);
}

TEST_CASE("a null pointer or an empty optional sets nothing") {
    server_config config(production.with(pf::append<"tags">("kept")));
    const char* missing = nullptr;
    config.set<"host">(missing).set<"port">(std::optional<int>()).set<"host">(std::nullopt).set<"host">(nullptr);
    config.set<"tags">(missing).append<"tags">(missing).set("host", missing);
    CHECK(config.get<"host">() == "127.0.0.1");
    CHECK(config.origin<"port">() == "preset production");
    CHECK(config.get<"tags">() == pf::list<pf::text>{"kept"});
}

TEST_CASE("text comes in every usual form") {
    server_config config;
    CHECK(config.set<"host">(std::string("a")).get<"host">() == "a");
    CHECK(config.set<"host">(std::string_view("bc", 1)).get<"host">() == "b");
    CHECK(config.set<"host">(std::filesystem::path("c/\xff")).get<"host">() == "c/\xff");
    CHECK(config.set<"host">(std::optional<std::filesystem::path>("d")).get<"host">() == "d");
    config.set<"tags">(std::vector<std::string>{"a", "b"}, "c").append<"tags">(std::vector<std::filesystem::path>{"d"});
    CHECK(config.get<"tags">() == pf::list<pf::text>{"a", "b", "c", "d"});
    CHECK(config.set<"tags">().get<"tags">().empty());
}

TEST_CASE("settings made at run time own their text") {
    const auto made = [] {
        const std::string temporary(100, 'x');
        const pf::path_parts<1> root{{"root"}};
        return production.with(pf::set<"host">(temporary.c_str()), pf::append<"tags">(root / temporary / "end"));
    }();
    CHECK(server_config(made).get<"host">() == std::string(100, 'x'));
    CHECK(server_config(made).get<"tags">()[0] == "root/" + std::string(100, 'x') + "/end");
}

TEST_CASE("a field turns on its companion unless that was chosen") {
    CHECK_BOTH(server_config().set<"certificate">("a.pem").get<"tls">());
    CHECK_BOTH(server_config().set<"certificate">("a.pem").origin<"tls">() == "implied by certificate");
    CHECK_BOTH(!server_config().set<"tls">(false).set<"certificate">("a.pem").get<"tls">());
}

TEST_CASE("setting by name reports bad names and values later, and loses nothing") {
    CHECK_BOTH(server_config().set("port", " 81 ").set("tls", "ON").get<"port">() == 81);
    CHECK_BOTH(server_config().set("limit", "18446744073709551615").get<"limit">() == UINT64_MAX);
    CHECK_BOTH(says(pf::problems(server_config().set("prot", "1")), "unknown-field", "Did you mean port?"));
    CHECK_BOTH(says(pf::problems(server_config().set("port", "eighty")), "bad-value", "from 1 to 65535"));
    CHECK_BOTH(says(pf::problems(server_config().append("port", "1")), "bad-value", "not a list"));
    CHECK_BOTH(server_config().set("port", "4294967376").get<"port">() == 8080);
    CHECK_BOTH(says(pf::problems(server_config().set<"limit">(-1)), "bad-value"));
}

TEST_CASE("rules name the field, its value and its origin, all at once") {
    static constexpr auto wrong = pf::preset<"wrong">(production.with(pf::set<"port">(22), pf::set<"mode">("fest")));
    CHECK_BOTH(pf::problems(wrong).size() == 2 && !pf::valid(wrong));
    CHECK_BOTH(says(pf::problems(wrong), "ssh-port", "port = 22 (preset wrong): Port 22 belongs to ssh."));
    CHECK_BOTH(says(pf::problems(wrong), "out-of-range", "one of fast, safe. Did you mean fast?"));
    CHECK_BOTH(pf::valid(wrong.allow<"ssh-port">().allow<"out-of-range">()));
    CHECK_BOTH(says(pf::problems(server_config().allow("ssh_port")), "unknown-rule", "Did you mean ssh-port?"));
}

TEST_CASE("a warning stops nothing") {
    static_assert(pf::check<production>);
    CHECK_BOTH(pf::valid(production) && says(pf::problems(production), "plain-443", "tls = false (default)"));
}
