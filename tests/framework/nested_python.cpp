// The model comes first: the framework's other types must fit in after it.
#include <preflight/cpython/model.hpp>
#include <preflight/toml.hpp>

#include "../support/check.hpp"

namespace cpy = preflight::cpython;

// The bridge does this for the Python.h in use.
template <>
struct pf::default_variant<cpy::target> {
    static constexpr pf::variant value = cpy::target{.version = {3, 12}};
};

namespace {

constexpr auto host =
    pf::schema(pf::derive_flags, pf::field<"port", int>().flag("-I"), pf::nest<"python", cpy::embedded>());

pf::loaded<host> load(std::string_view file) { return pf::load<host>(pf::toml_text(file, "app.toml")); }

} // namespace

TEST_CASE("a nested CPython schema starts as its preset, and leaves its own sources to CPython") {
    const auto config = pf::load<host>(pf::environment({{"PYTHONOPTIMIZE", "2"}}), pf::arguments({"host", "-I1"}));
    REQUIRE(config);
    const cpy::config python = config->part<"python">();
    CHECK(pf::explain(python) == pf::explain(cpy::config(cpy::embedded)));
    CHECK_BOTH(pf::load<host>(pf::arguments({"host", "--python-verbose=2"}))->part<"python">().get<"verbose">() == 2);
}

TEST_CASE("a [python] table keeps its origins, and is saved as it was given") {
    const auto config = load("[python]\noptimization_level = 3\nhash_seed = 7\n");
    REQUIRE(config);
    const cpy::config python = config->part<"python">();
    CHECK(python.origin<"optimization_level">() == "file: app.toml:2");
    CHECK(python.get<"use_hash_seed">() == true);
    CHECK(says(config.warnings(), "optimization-level", "python.optimization_level = 3 (file: app.toml:2)"));
    CHECK(*pf::to_toml(*config) == "[python]\nhash_seed = 7\noptimization_level = 3\n");
}

TEST_CASE("a [python] table gets CPython's checks, and its waivers go along") {
    const auto wrong = load("[python]\nuse_environment = true\ncpu_count = 2\nxoptions = ['importtme']");
    REQUIRE_FALSE(wrong);
    const pf::list<pf::problem>& found = wrong.error().problems;
    CHECK(pf::contains(pf::describe(found), "python.use_environment = true (file: app.toml:2) has no effect"));
    CHECK(says(found, "unavailable-field", "Python 3.13 or later"));
    CHECK(pf::contains(pf::describe(found), "Did you mean importtime?"));

    pf::config<host> waived;
    CHECK_FALSE(pf::valid(waived.set<"python.int_max_str_digits">(1).part<"python">()));
    CHECK((pf::valid(waived.allow<"digit-limit">()) && pf::valid(waived.part<"python">())));
}

TEST_CASE("a condition that has no label leaves no parentheses in Markdown") {
    const auto no_label = [](pf::condition /*where*/) { return pf::text(); };
    CHECK(pf::contains(pf::to_markdown(cpy::config(cpy::embedded), no_label), "| `int_max_str_digits` | "));
}
