#include "app.hpp"

#include <cmath>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace {

template <class T>
constexpr bool reads_as(std::string_view input, T expected) {
    T value = 1;
    return pf::parse_real(input, value) && value == expected;
}

/// The standard library is the oracle for the code that the compiler runs.
template <class T, class Bits>
void compare_with_from_chars() {
    std::mt19937_64 random(7);
    for (int i = 0; i < 1500; ++i) {
        const T value = std::abs(__builtin_bit_cast(T, static_cast<Bits>(random())));
        if (!std::isfinite(value) || value == 0) continue;
        REQUIRE(reads_as(pf::print_real(value), value));
        if (i % 16 == 0) REQUIRE(reads_as(pf::detail::lay_out(pf::detail::shortest_digits(value), false), value));
        const std::string written =
            std::to_string(random() >> (random() % 64)) + "e" + std::to_string(static_cast<int>(random() % 70) - 55);
        if (T expected = 0;
            std::from_chars(written.data(), written.data() + written.size(), expected).ec == std::errc())
            REQUIRE(reads_as(written, expected));
    }
}

/// Its text form cannot run while compiling.
struct label {
    std::string words;
};

struct connection {
    std::string host = "localhost";
    std::optional<std::string> user;
};

struct options {
    int port = 8080;
    std::chrono::duration<double> pause = 1.5s;
    std::vector<std::filesystem::path> folders{"a"};
    std::vector<double> weights{0.25};
    label title{"none"};
    connection db;
};

} // namespace

template <>
struct pf::text_form<label> {
    static constexpr const char* expected = "a label without spaces";
    static bool parse(std::string_view input, label& value) {
        value.words = input;
        return !pf::contains(input, ' ');
    }
    static std::string print(const label& value) { return value.words; }
};

namespace {

constexpr auto connection_fields =
    pf::schema(pf::member<"host", &connection::host>(), pf::member<"user", &connection::user>(),
               pf::rule<"root">([](const auto& c) { return pf::get<"user">(c) != "root"; }, "Use another user."));
constexpr auto bound = pf::schema(
    pf::derive_flags, pf::member<"port", &options::port>().range(1, 65535), pf::member<"pause", &options::pause>(),
    pf::member<"folders", &options::folders>(), pf::member<"weights", &options::weights>(),
    pf::member<"title", &options::title>().defaults_to("untitled"), pf::nest<"db", connection_fields, &options::db>());

constexpr auto demanding = pf::schema(pf::field<"token", pf::text>().required().env("TOKEN").flag("--token"),
                                      pf::field<"port", int>().range(1, 9).env("PORT"));

} // namespace

TEST_CASE("floating point is rounded correctly, while compiling too") {
    CHECK_BOTH(reads_as("0.1", 0.1) && reads_as("-1.5e3", -1500.0) && reads_as(".5", 0.5F) && reads_as("0e99", 0.0));
    CHECK_BOTH(reads_as("9007199254740993", 9007199254740992.0) && reads_as("1e23", 1e23));
    CHECK_BOTH(reads_as("1.7976931348623157e308", 1.7976931348623157e308) && reads_as("5e-324", 5e-324));
    CHECK_BOTH(pf::print_real(0.1) == "0.1" && pf::print_real(-1500.0) == "-1500" && pf::print_real(0.1F) == "0.1");
    CHECK_BOTH(pf::print_real(1.25e-7) == "1.25e-07" && pf::print_real(0.001) == "0.001" &&
               pf::print_real(1e22) == "1e+22");
    for (const char* wrong : {"", ".", "1,5", "1.2.3", "e5", "1e", "nan", "inf", "1.8e308", "0x10"}) {
        double value = 0;
        CHECK_FALSE(pf::parse_real(wrong, value));
    }
    compare_with_from_chars<double, std::uint64_t>();
    compare_with_from_chars<float, std::uint32_t>();
}

TEST_CASE("numbers stay within their type and range") {
    CHECK_BOTH(parse("--offset=-128")->get<"offset">() == -128 && parse("--ratio", "-.25")->get<"ratio">() == -0.25);
    CHECK_BOTH(refused(parse("--offset=128"), "bad-value", "from -128 to 127"));
    CHECK_BOTH(refused(parse("--big=18446744073709551616"), "bad-value") && refused(parse("--big=-1"), "bad-value"));
    CHECK_BOTH(refused(parse("--ratio=-1.01"), "bad-value", "a number from -1 to 1.5"));
    CHECK_BOTH(refused(parse("--gain=1e39"), "bad-value") && parse("--gain=0.1")->get<"gain">() == 0.1F);
}

TEST_CASE("durations are exact and need a unit") {
    CHECK_BOTH(parse("--timeout=1m 30.5s")->get<"timeout">() == 90500ms && app_config().get<"timeout">() == 30s);
    CHECK_BOTH(refused(parse("--timeout=30"), "bad-value", "a duration from 1ms to 1h"));
    for (const char* wrong : {"1500us", "2h", "1M", "s", "99999999999999999999d", "213503982334602d", "-1s"})
        CHECK(refused(parse("--timeout", wrong), "bad-value"));
}

TEST_CASE("sizes take binary and decimal units") {
    CHECK_BOTH(app_config().get<"cache">() == 4U << 20U && parse("--cache=1.5 kB")->get<"cache">() == 1500U);
    CHECK_BOTH(parse("--cache=2g")->get<"cache">() == 2ULL << 30U && parse("--cache=512")->get<"cache">() == 512U);
    for (const char* wrong : {"16EiB", "-1", "1.000", "4MiBs", "MiB", "1k1"})
        CHECK(refused(parse("--cache", wrong), "bad-value"));
}

TEST_CASE("enums go by name, and a user's type by its text form") {
    CHECK_BOTH(parse("--level=WARN")->get<"level">() == level::warn && app_config().get<"level">() == level::info);
    CHECK_BOTH(parse("--stop=hup")->get<"stop">() == signal_kind::hangup &&
               app_config().get<"stop">() == signal_kind::terminate);
    CHECK_BOTH(refused(parse("--level=inof"), "bad-value", "one of debug, info, warn. Did you mean info?"));
    CHECK_BOTH(parse("--window=1x02")->get<"window">() == extent{1, 2} &&
               app_config().get<"window">() == extent{640, 480});
    CHECK_BOTH(refused(parse("--window=wide"), "bad-value", "It must be a size such as 640x480."));
}

TEST_CASE("code gives values in their own types") {
    static constexpr auto mine = pf::defaults<app>.with(
        pf::set<"timeout">(2min), pf::set<"ratio">(0.1), pf::set<"gain">(3), pf::set<"cache">(pf::bytes(7)),
        pf::set<"stop">(signal_kind::hangup), pf::append<"ports">(8080), pf::set<"levels">(level::warn, "info"));
    CHECK_BOTH(app_config(mine).get<"timeout">() == 120s && app_config(mine).get<"ratio">() == 0.1);
    CHECK_BOTH(app_config(mine).get<"cache">() == 7U && app_config(mine).get<"stop">() == signal_kind::hangup);
    CHECK_BOTH(app_config(mine).get<"ports">() == pf::list<int>{80, 443, 8080} && app_config(mine).get<"gain">() == 3);
    CHECK_BOTH(app_config(mine).get<"levels">() == pf::list<level>{level::warn, level::info});
    CHECK_BOTH(app_config().set<"window">(extent{3, 4}).get<"window">() == extent{3, 4});
    CHECK_BOTH(!pf::valid(app_config().set<"timeout">(1500us)) && !pf::valid(app_config().set<"ports">(0)));
    CHECK_BOTH(!pf::valid(app_config().set<"level">(level{7})));
    CHECK(app_config().set<"ports">(std::vector<int>{1, 2}).get<"ports">() == pf::list<int>{1, 2});
    CHECK(!pf::valid(app_config().set<"gain">(std::nan(""))));
}

TEST_CASE("merge does not repeat a list's default") {
    CHECK_BOTH(pf::merge(app_config().set<"ports">(1), app_config().append<"ports">(2)).get<"ports">() ==
               pf::list<int>{1, 2});
}

TEST_CASE("a required field, or one that starts outside its range, must be given") {
    constexpr auto none = [] { return pf::load<demanding>(pf::environment({{"X", ""}}), pf::arguments({"tool"})); };
    CHECK_BOTH(
        refused(none(), "required", "token has no value, and needs one. Give the variable TOKEN or the flag --token."));
    CHECK_BOTH(refused(none(), "required", "port has no value") && none().error().exit_code == 2);
    CHECK_BOTH(pf::load<demanding>(pf::environment({{"TOKEN", "t"}, {"PORT", "0"}})).error().problems.size() == 1);
    CHECK_BOTH(pf::load<demanding>(pf::environment({{"TOKEN", "t"}, {"PORT", "1"}})).has_value());
}

TEST_CASE("a struct gives the defaults and takes the values") {
    options mine;
    const auto outcome =
        pf::load_into<bound>(mine, pf::arguments({"tool", "--db-user=me", "--weights=2", "--pause=250ms"}));
    REQUIRE(outcome);
    CHECK((mine.port == 8080 && mine.db.host == "localhost" && mine.db.user == "me" && mine.title.words == "untitled"));
    CHECK((mine.weights == std::vector<double>{2} && mine.pause == 0.25s));
    CHECK(outcome->get<"folders">() == std::vector<std::filesystem::path>{"a"});
    CHECK(outcome->origin<"port">() == "default");
    CHECK(pf::contains(pf::load_into<bound>(mine, pf::arguments({"tool", "-h"})).error().output, "default: 8080"));
    const auto wrong = pf::load_into<bound>(mine, pf::arguments({"tool", "--port=1", "--db-user=root", "--title=a b"}));
    CHECK((refused(wrong, "root") && refused(wrong, "bad-value", "without spaces") && mine.port == 8080));
    CHECK(pf::load<bound>(pf::arguments({"tool", "--port=1"}))->get<"title">().words == "untitled");
}
