// A whole program on a schema of FIELDS fields. Only its compilation is measured.
#include "sized_schema.hpp"

inline constexpr auto preset = pf::preset<"usual">(pf::defaults<sized>.with(pf::set<"port">(80)));
static_assert(pf::check<preset>);

int main(int argc, char** argv) {
    const auto config = pf::load<preset>(pf::environment(), pf::arguments(argc, argv));
    return config ? config->get<"port">() : config.error().report();
}
