// Prints the settings that it loads. With UNICODE it starts at wmain.
#include <preflight/json.hpp>
#include <preflight/preflight.hpp>

namespace pf = preflight;

inline constexpr auto tool =
    pf::schema(pf::derive_flags, pf::derive_variables("TOOL_"), pf::field<"name", pf::text>("A name"),
               pf::field<"paths", pf::list<pf::path>>("Some paths"),
               pf::field<"config", pf::maybe<pf::path>>("Settings file").not_in_files());

#if defined(UNICODE)
int wmain(int argc, wchar_t** argv) {
#else
int main(int argc, char** argv) {
#endif
    const auto config =
        pf::load<tool>(pf::json_file(pf::named_by<"config">), pf::environment(), pf::arguments(argc, argv));
    if (!config) return config.error().report();
    config.report_warnings();
    std::puts(config->get<"name">().c_str());
    for (const pf::text& path : config->get<"paths">()) std::puts(path.c_str());
    return 0;
}
