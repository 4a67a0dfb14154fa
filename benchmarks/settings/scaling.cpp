// Prints the nanoseconds of each operation on a config of FIELDS fields, all of them set.
#include "sized_schema.hpp"
#include "timing.hpp"

#include <preflight/json.hpp>
#include <preflight/toml.hpp>

int main() {
    pf::config<sized> full;
    for (const pf::field_info& field : pf::table_of<sized>.fields) full.set(field.name, "1");
    const pf::text toml = *pf::to_toml(full);
    const pf::text json = *pf::to_json(full);
    bool is_right = true;
    const auto row = [&is_right](const char* title, const auto& operation) {
        std::printf("%s %.0f\n", title, least_time([&] { is_right = operation() && is_right; }));
    };
    row("copy", [&] { return pf::config<sized>(full).get<"port">() == 1; });
    row("merge", [&] { return pf::merge(full, full).get<"port">() == 1; });
    row("toml", [&] { return *pf::load<sized>(pf::toml_text(toml)) == full; });
    row("json", [&] { return *pf::load<sized>(pf::json_text(json)) == full; });
    row("explain", [&] { return !pf::explain(full).empty(); });
    row("help", [&] { return !pf::help(full, 80).empty(); });
    return is_right ? 0 : 1;
}
