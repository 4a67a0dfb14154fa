// A program's own settings, from a preset, a TOML file, the environment and the command line. It opens no socket.
//
//   server --help
//   server --config server.toml --port 8443 --print-config
#include <preflight/preflight.hpp>
#include <preflight/toml.hpp>

#include <chrono>
#include <cstdio>

namespace pf = preflight;
using namespace std::chrono_literals;

inline constexpr auto database = pf::schema(
    pf::field<"file", pf::path>("Database file").defaults_to("server.db"),
    pf::field<"password", pf::maybe<pf::text>>("Password of the database").secret(),
    pf::field<"timeout", std::chrono::milliseconds>("How long a query may take").defaults_to(30s).range(100ms, 1h),
    pf::field<"cache", pf::bytes>("Memory for the page cache").defaults_to("4MiB"));

inline constexpr auto server = pf::schema(
    pf::about{.name = "server", .version = "1.0.0", .summary = "Shows how a server would start. It opens no socket."},
    pf::derive_flags, pf::derive_variables("SERVER_"),
    pf::field<"host", pf::text>("Address to listen on").defaults_to("127.0.0.1").env("SERVER_HOST").flag("--host"),
    pf::field<"port", int>("TCP port").defaults_to(8080).range(1, 65535).env("SERVER_PORT").flag("-p", "--port"),
    pf::field<"verbose", int>("Say more; may be repeated").level().flag("-v", pf::combine::count),
    pf::nest<"db", database>(), pf::field<"config", pf::maybe<pf::path>>("A TOML file of settings").not_in_files(),
    pf::field<"print_config", bool>("Print every value with its origin, then exit")
        .not_in_files()
        .no_derived(pf::channel::variable),
    pf::rule<"ssh-port">([](const auto& c) { return pf::get<"port">(c) != 22; }, "Port 22 belongs to ssh."),
    pf::rule<"open-database">(
        [](const auto& c) { return pf::get<"host">(c) != "0.0.0.0" || pf::get<"db.password">(c) != pf::unset; },
        "Anybody can reach this server. Set SERVER_DB_PASSWORD.")
        .warns());

inline constexpr auto production = pf::preset<"production">(pf::defaults<server>.with(pf::set<"port">(443)));

static_assert(pf::check<production>);
static_assert(pf::load<production>(pf::environment({{"SERVER_PORT", "80"}}))->get<"port">() == 80);
static_assert(pf::load<production>(pf::arguments({"server", "--db-timeout=1m30s"}))->get<"db.timeout">() == 90s);

namespace {

void open_db(const pf::config<server>& config) {
    const pf::config<database> db = config.part<"db">();
    std::printf("db: would open %s\n", pf::printable(db.get<"file">()).c_str());
    if (config.get<"verbose">() > 0)
        std::printf("db: queries may take %lld ms\n", static_cast<long long>(db.get<"timeout">().count()));
}

void close_db() { std::puts("db: would close"); }

void listen_http(const pf::config<server>& config) {
    std::printf("http: would listen on %s:%d\n", pf::printable(config.get<"host">()).c_str(), config.get<"port">());
}

constexpr auto startup =
    pf::graph(pf::stage<"db">(open_db).undo(close_db), pf::stage<"http">(listen_http).needs<"db">());

} // namespace

int main(int argc, char** argv) {
    // The file comes first, so variables and flags win over it, although one of them names it.
    const auto config =
        pf::load<production>(pf::toml_file(pf::named_by<"config">), pf::environment(), pf::arguments(argc, argv));
    if (!config) return config.error().report(); // also --help and --version
    config.report_warnings();
    if (config->get<"print_config">()) return std::fputs(pf::explain(*config).c_str(), stdout) < 0 ? 1 : 0;

    const auto running = pf::run<startup>(*config);
    return running ? 0 : running.error().report();
}
