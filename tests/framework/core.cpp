#include "../support/check.hpp"

#include <string>
#include <vector>

TEST_CASE("text owns its bytes and converts to the standard types") {
    CHECK_BOTH([] {
        pf::text original = "abc";
        const pf::text copy = original;
        original += original;
        return copy == "abc" && original == "abcabc" && original.c_str()[6] == '\0';
    }());
    const pf::text value = std::string("a\0b", 3);
    const std::string converted = value;
    CHECK(converted == std::string("a\0b", 3));
    CHECK(std::string_view(value).size() == 3);
}

TEST_CASE("borrowed text is copied before it changes") {
    CHECK_BOTH([] {
        pf::text borrowed = pf::text::borrow("abc");
        borrowed += 'd';
        return borrowed == "abcd";
    }());
}

TEST_CASE("a list has no fixed capacity") {
    CHECK_BOTH([] {
        pf::list<pf::text> items;
        for (int i = 0; i < 300; ++i) items.push_back(pf::to_text(i));
        items.append(items);
        return items.size() == 600 && items[599] == "299";
    }());
    const std::vector<std::string> converted = pf::list<pf::text>{"a", "b"};
    CHECK(converted == std::vector<std::string>{"a", "b"});
}

TEST_CASE("integers are read whole or not at all") {
    constexpr auto reads = [](std::string_view digits) {
        pf::integer number;
        return pf::parse_integer(digits, number) && pf::to_text(number) == digits;
    };
    CHECK_BOTH(reads("0") && reads("-9223372036854775808") && reads("18446744073709551615"));
    CHECK_BOTH(!reads("18446744073709551616") && !reads("") && !reads("-") && !reads("1x") && !reads("1 "));
}

TEST_CASE("users' text cannot steer a terminal") {
    CHECK_BOTH(pf::quoted("\x1b[2J\xff\xc3\xa9\xc2\x9b") == "\"\\x1b[2J\\xff\xc3\xa9\\xc2\\x9b\"");
    CHECK_BOTH(pf::format("{} {q}", {"{}", "{q}"}) == "{} \"{q}\"");
    CHECK(pf::quoted(std::string(100000, 'x')).size() < 500);
}

TEST_CASE("suggestions name what is near and nothing else") {
    constexpr auto suggest = [](std::string_view written) {
        pf::suggestion nearest(written);
        for (const char* known : {"port", "host", "optimization_level"}) nearest.consider(known);
        return nearest.sentence();
    };
    CHECK_BOTH(suggest("prot") == " Did you mean port?");
    CHECK_BOTH(suggest("optimization") == " Did you mean optimization_level?");
    CHECK_BOTH(suggest("certificate").empty());
}
