#include "server.hpp"

namespace {

/// A seeded generator of configs that works in constant evaluation.
class generator {
public:
    constexpr explicit generator(std::uint64_t seed) : state_(seed) {}

    constexpr server_config next() {
        server_config config;
        for (unsigned steps = below(6); steps > 0; --steps) {
            const pf::text word = pf::to_text(below(3));
            switch (below(9)) {
            case 0:
                config.set<"host">(word);
                break;
            case 1:
                config.set<"port">(8079 + below(3));
                break;
            case 2:
                config.set<"workers">(1 + below(2));
                break;
            case 3:
                config.set<"workers">(pf::unset);
                break;
            case 4:
                config.set<"certificate">(word);
                break;
            case 5:
                config.set<"tls">(below(2) == 0);
                break;
            case 6:
                config.set<"tags">(word);
                break;
            case 7:
                config.set<"tags">();
                break;
            default:
                config.append<"tags">(word);
            }
        }
        return config;
    }

private:
    constexpr unsigned below(unsigned bound) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<unsigned>(state_ >> 33U) % bound;
    }

    std::uint64_t state_;
};

constexpr bool identical(const server_config& left, const server_config& right) {
    for (std::size_t i = 0; i < server.size; ++i)
        if (left.values()[i].from != right.values()[i].from) return false;
    return left == right;
}

using law = bool (*)(const server_config&, const server_config&, const server_config&);

constexpr bool holds(law property, int cases) {
    generator configs(2027);
    for (int i = 0; i < cases; ++i) {
        const server_config a = configs.next();
        const server_config b = configs.next();
        const server_config c = configs.next();
        if (!property(a, b, c)) return false;
    }
    return true;
}

template <law Property>
void check_law() {
    static_assert(holds(Property, 12));
    CHECK(holds(Property, 5000));
}

constexpr bool copy_is_deep(const server_config& a, const server_config& /*b*/, const server_config& /*c*/) {
    server_config original = a;
    const server_config copy = original;
    original.append<"tags">("more").set<"host">("elsewhere");
    return identical(copy, a) && copy != original;
}

constexpr bool merge_is_associative(const server_config& a, const server_config& b, const server_config& c) {
    return identical(pf::merge(pf::merge(a, b), c), pf::merge(a, pf::merge(b, c)));
}

constexpr bool defaults_are_the_identity(const server_config& a, const server_config& /*b*/,
                                         const server_config& /*c*/) {
    return identical(pf::merge(a, server_config()), a) && identical(pf::merge(server_config(), a), a);
}

constexpr bool diff_leads_there(const server_config& a, const server_config& b, const server_config& /*c*/) {
    const auto patch = pf::diff(a, b);
    return pf::merge(a, patch) == b && patch.empty() == (a == b);
}

} // namespace

TEST_CASE("a copy is deep") { check_law<copy_is_deep>(); }
TEST_CASE("merge is associative") { check_law<merge_is_associative>(); }
TEST_CASE("the defaults are the identity of merge") { check_law<defaults_are_the_identity>(); }
TEST_CASE("applying diff(a, b) to a gives b") { check_law<diff_leads_there>(); }

TEST_CASE("merge keeps untouched, default and unset apart") {
    static constexpr auto lower = production.with(pf::set<"workers">(4), pf::append<"tags">("a"));
    constexpr auto over = [](const server_config& upper) { return pf::merge(server_config(lower), upper); };
    CHECK_BOTH(over(server_config()).get<"port">() == 443 && over(server_config()).get<"workers">() == 4);
    CHECK_BOTH(over(server_config().set<"port">(8080)).get<"port">() == 8080);
    CHECK_BOTH(over(server_config().set<"workers">(pf::unset)).get<"workers">() == pf::unset);
    CHECK_BOTH(over(server_config().append<"tags">("b")).get<"tags">().size() == 2);
    CHECK_BOTH(over(server_config().set<"tags">("b")).get<"tags">().size() == 1);
    CHECK_BOTH(pf::diff(server_config(), server_config(production)).describe() == "port: 8080 -> 443\n");
}
