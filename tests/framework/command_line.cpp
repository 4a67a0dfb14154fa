#include "app.hpp"

namespace {

constexpr auto fleet = pf::schema(pf::derive_flags, pf::nest<"east", app>(), pf::nest<"db", database>().keep_names());
constexpr auto copier =
    pf::schema(pf::field<"from", pf::path>().positional("FROM").required(),
               pf::field<"shift", int>().positional("SHIFT"), pf::field<"key", pf::text>().secret());
constexpr auto quiet = pf::preset<"quiet">(pf::defaults<app>.with(pf::set<"level">(level::warn)));

constexpr bool leaks(const pf::loaded<app>& outcome) {
    return outcome || pf::contains(outcome.error().message(), "s3cret");
}

} // namespace

TEST_CASE("flags are read as GNU programs read them") {
    CHECK_BOTH(parse("-vvo-5", "--verbose")->get<"verbose">() == 3 && parse("-vvo-5")->get<"offset">() == -5);
    CHECK_BOTH(!parse("--no-color")->get<"color">() && parse("--no-color", "-c")->get<"color">());
    CHECK_BOTH(parse("--no-color")->origin<"color">() == "command line: --no-color");
    CHECK_BOTH(parse("-vv", "--no-verbose")->get<"verbose">() == 0 && !parse("--color=off")->get<"color">());
    CHECK_BOTH(parse("--name=a", "--name", "--b")->get<"name">() == "--b" && parse("--name=")->get<"name">().empty());
    CHECK_BOTH(parse("--ports=1", "--ports", "2")->get<"ports">() == pf::list<int>{1, 2});
    CHECK_BOTH(parse("a", "-v", "-", "--", "-v", "--help")->get<"files">() ==
               pf::list<pf::text>{"a", "-", "-v", "--help"});
}

TEST_CASE("operands fill their fields in order") {
    CHECK_BOTH(pf::load<copier>(pf::arguments({"cp", "a", "-3"}))->get<"shift">() == -3);
    CHECK_BOTH(refused(pf::load<copier>(pf::arguments({"cp"})), "required", "the argument FROM"));
    CHECK_BOTH(
        refused(pf::load<copier>(pf::arguments({"cp", "a", "1", "b"})), "unexpected-argument", "Argument 3 was"));
}

TEST_CASE("a wrong call has status 2 and names the fix") {
    CHECK_BOTH(refused(parse("-ratio=1"), "unknown-flag", "Did you mean --ratio?"));
    CHECK_BOTH(refused(parse("--no-color=1"), "unexpected-value") && refused(parse("--no-name"), "unknown-flag"));
    CHECK_BOTH(parse("--nmae", "x", "--ports=0").error().problems.size() == 2 && parse("-x").error().exit_code == 2);
}

TEST_CASE("--help and --version win over mistakes") {
    CHECK_BOTH(parse("--bad", "--version").error().output == "app 1.2\n" && parse("--version").error().exit_code == 0);
    CHECK(parse("--ratio=9", "-h").error().problems.empty());
}

TEST_CASE("a list in a variable has commas, and a slip in a variable's name is a warning") {
    constexpr auto load = [] {
        return pf::load<app>(pf::environment({{"APP_PORTS", "1, 2,"}, {"APP_FILES", "a\\,b,c"}, {"APP_RATOI", "1"}}));
    };
    CHECK_BOTH(load()->get<"ports">() == pf::list<int>{1, 2} &&
               load()->get<"files">() == pf::list<pf::text>{"a,b", "c"});
    CHECK_BOTH(says(load().warnings(), "unknown-variable", "Did you mean APP_RATIO?"));
}

TEST_CASE("a schema nests more than once, with its sources, rules and preset") {
    constexpr auto load = [] {
        return pf::load<app>(pf::environment({{"APP_REPLICA_HOST", "b"}, {"APP_REPLICA_PASSWORD", "x"}}),
                             pf::arguments({"app", "--primary-host=a"}));
    };
    CHECK_BOTH(load()->get<"primary.host">() == "a" && load()->part<"replica">().get<"host">() == "b");
    CHECK_BOTH(load()->get<"replica.login">() && !load()->get<"primary.login">());
    CHECK_BOTH(app_config().part<"replica">().origin<"port">() == "preset standby");
    CHECK_BOTH(refused(parse("--replica-port=22"), "ssh-port", "replica.port = 22 (command line: --replica-port)"));
    CHECK_BOTH(pf::valid(app_config().set<"primary.port">(22).allow<"ssh-port">()));
    constexpr auto deep = [] { return pf::load<fleet>(pf::arguments({"fleet", "--east-primary-port=1", "-Hh"})); };
    CHECK_BOTH(deep()->part<"east.primary">().get<"port">() == 1 && deep()->get<"db.host">() == "h");
    CHECK_BOTH(
        says(pf::problems(pf::config<fleet>().set<"east.replica.port">(22)), "ssh-port", "east.replica.port = 22"));
}

TEST_CASE("presets and configs are layers, whose defaults overwrite nothing") {
    constexpr auto load = [](const auto& upper) {
        return pf::load<app>(pf::arguments({"app", "--level=debug", "--replica-port=1", "--ratio=1"}), upper);
    };
    CHECK_BOTH(load(quiet)->origin<"level">() == "preset quiet" && load(quiet)->get<"replica.port">() == 1);
    CHECK_BOTH(load(app_config())->get<"replica.port">() == 1 && load(app_config())->get<"ratio">() == 1);
}

TEST_CASE("a secret is never shown") {
    CHECK_BOTH(!leaks(parse("--pin=s3cret")) && !leaks(parse("--primary-pasword", "s3cret", "--pn=s3cret")));
    CHECK_BOTH(!leaks(parse("--ratio", "--primary-password=s3cret")));
    CHECK_BOTH(!leaks(pf::load<app>(pf::environment({{"APP_PIN", "s3cret"}}))));
    const app_config config =
        app_config().set<"primary.password">("s3cret").set("pin", "s3cret").append("pin", "s3cret");
    const pf::text shown = pf::concat({pf::explain(config), pf::help(config), pf::to_markdown(config),
                                       pf::diff(app_config(), config).describe(), pf::describe(pf::problems(config))});
    CHECK((pf::contains(shown, "primary.password = <secret>") && !pf::contains(shown, "s3cret")));
}

TEST_CASE("help fits the width and says what a flag takes") {
    for (const std::size_t width : {50U, 80U}) {
        const pf::text page = pf::help(app_config(), width);
        for (pf::pieces line(page, '\n'); line.next();) CHECK((*line).size() <= width);
    }
    const pf::text page = pf::help(app_config(), 200);
    for (const char* words :
         {"Usage: app [OPTION]... [FILE]...\nTries every type.\n", "-c, --[no-]color", "--timeout=DURATION",
          "Timeout (1ms to 1h; default: 30s; variable: APP_TIMEOUT)", "default: [80, 443]", "--version"})
        CHECK_MESSAGE(pf::contains(page, words), words);
    static_assert(
        pf::contains(pf::load<copier>(pf::arguments({"/bin/cp", "-h"})).error().output, "cp [OPTION]... FROM [SHIFT]"));
}

TEST_CASE("reports keep a user's text as text") {
    CHECK(pf::contains(pf::explain(*parse("--name=\x1b[2J\n")), "name = \"\\x1b[2J\\x0a\""));
    CHECK(pf::contains(pf::explain(*parse("--cache=2048")),
                       "cache = 2KiB                            # command line: --cache\n"));
    CHECK(pf::contains(
        pf::to_markdown(app_config()),
        "| `name` | text | `\"\"` | `--name`, `APP_NAME` | A name, with a \\| and \\<b\\>markup\\</b\\> |\n"));
}
