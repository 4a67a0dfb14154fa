#include "server.hpp"

#include <preflight/hana.hpp>

#include <string>

namespace hana = boost::hana;

TEST_CASE("a schema is a Hana sequence of its fields") {
    static_assert(hana::Sequence<std::remove_cvref_t<decltype(server)>>::value);
    CHECK_BOTH(hana::length(server) == hana::size_c<8>);
    CHECK_BOTH(hana::at_c<1>(server).name == "port");
    CHECK_BOTH(hana::fold(server, 0, [](int sum, auto field) { return sum + (field.has_default ? 1 : 0); }) == 3);
    constexpr auto texts = hana::filter(server, [](auto field) {
        return hana::bool_c<std::same_as<typename decltype(field)::type_of_value, pf::text>>;
    });
    CHECK_BOTH(hana::length(texts) == hana::size_c<2> && hana::at_c<1>(texts).name == "mode");
    constexpr auto found =
        hana::find_if(server, [](auto field) { return hana::bool_c < decltype(field)::key == "port" > ; });
    CHECK_BOTH(found->default_number == 8080);
    CHECK_BOTH(hana::front(hana::drop_front(server)).name == "port");
}

TEST_CASE("a config is a Hana Struct") {
    static_assert(hana::Struct<server_config>::value);
    const server_config config(production);
    CHECK(hana::at_key(config, BOOST_HANA_STRING("port")) == 443);
    std::string keys;
    hana::for_each(hana::keys(config), [&](auto key) { keys += std::string(key.c_str()) + ' '; });
    CHECK(keys == "host port workers tls certificate tags mode limit ");
}

TEST_CASE("pipelines and graphs are Hana sequences") {
    constexpr auto passes = pf::pipeline(pf::pass<"a">([](int&) {}), pf::pass<"b">([](int&) {}));
    constexpr auto stages = pf::graph(pf::stage<"x">().needs<"y">(), pf::stage<"y">());
    constexpr auto key = [](auto item) { return item.key; };
    CHECK_BOTH(hana::transform(passes, key) == hana::make_tuple(std::string_view("a"), std::string_view("b")));
    CHECK_BOTH(hana::transform(stages, key) == hana::make_tuple(std::string_view("x"), std::string_view("y")));
}
