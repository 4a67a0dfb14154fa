#pragma once

#include "../support/check.hpp"

#include <chrono>

using namespace std::chrono_literals;

enum class level : std::uint8_t { debug, info, warn };
enum class signal_kind : std::int8_t { hangup = 1, terminate = 15 };

template <>
struct pf::text_form<signal_kind> {
    static constexpr pf::named<signal_kind> names[] = {{"hup", signal_kind::hangup}, {"term", signal_kind::terminate}};
};

struct extent {
    int width = 0;
    int height = 0;
    friend constexpr bool operator==(extent, extent) = default;
};

template <>
struct pf::text_form<extent> {
    static constexpr const char* expected = "a size such as 640x480";
    static constexpr bool parse(std::string_view input, extent& value) {
        const pf::halves parts = pf::cut(input, 'x');
        pf::integer width;
        pf::integer height;
        if (!pf::parse_integer(parts.before, width) || !pf::parse_integer(parts.after, height)) return false;
        value = {static_cast<int>(width.bits()), static_cast<int>(height.bits())};
        return true;
    }
    static constexpr pf::text print(extent value) {
        return pf::concat({pf::to_text(value.width), "x", pf::to_text(value.height)});
    }
};

inline constexpr auto database =
    pf::schema(pf::field<"host", pf::text>("Host").defaults_to("localhost").env("HOST").flag("-H", "--host"),
               pf::field<"port", int>("Port").defaults_to(5432).range(1, 65535),
               pf::field<"password", pf::maybe<pf::text>>("Password").secret().flag("--password").implies("login"),
               pf::field<"login", bool>("Log in"),
               pf::rule<"ssh-port">([](const auto& c) { return pf::get<"port">(c) != 22; }, "Port 22 belongs to ssh."));
inline constexpr auto standby = pf::preset<"standby">(pf::defaults<database>.with(pf::set<"port">(5433)));

inline constexpr auto app =
    pf::schema(pf::about{.name = "app", .version = "1.2", .summary = "Tries every type."}, pf::derive_flags,
               pf::derive_variables("APP_"), pf::field<"name", pf::text>("A name, with a | and <b>markup</b>"),
               pf::field<"color", bool>("Use color").defaults_to(true).flag("-c"),
               pf::field<"verbose", int>("Say more").level().flag("-v", pf::combine::count),
               pf::field<"offset", std::int8_t>("Offset").flag("-o"), pf::field<"big", std::uint64_t>("A large number"),
               pf::field<"ratio", double>("Ratio").defaults_to(0.5).range(-1, 1.5), pf::field<"gain", float>("Gain"),
               pf::field<"timeout", std::chrono::milliseconds>("Timeout").defaults_to(30s).range("1ms", 1h),
               pf::field<"cache", pf::bytes>("Cache").defaults_to("4MiB"),
               pf::field<"level", level>("Log level").one_of("debug info warn").defaults_to(level::info),
               pf::field<"stop", signal_kind>("Stop signal").defaults_to("term"),
               pf::field<"window", extent>("Window").defaults_to("640x480"),
               pf::field<"jobs", pf::maybe<int>>("Jobs").defaults_to(2),
               pf::field<"data", pf::path>("Data directory").defaults_to("data"),
               pf::field<"ports", pf::list<int>>("Ports").range(1, 65535).defaults_to("80, 443"),
               pf::field<"levels", pf::list<level>>("Levels").one_of("debug info warn"),
               pf::field<"pin", int>("PIN").secret().flag("--pin"),
               pf::field<"files", pf::list<pf::path>>("Inputs").positional("FILE"),
               pf::field<"config", pf::maybe<pf::path>>("Settings file").not_in_files(),
               pf::nest<"primary", database>(), pf::nest<"replica", standby>());

using app_config = pf::config<app>;

/// Loads a command line, given without the program's name.
template <class... Words>
constexpr pf::loaded<app> parse(Words... words) {
    return pf::load<app>(pf::arguments({"app", words...}));
}

template <const auto& Schema>
constexpr bool refused(const pf::loaded<Schema>& outcome, std::string_view rule, std::string_view words = {}) {
    return !outcome && says(outcome.error().problems, rule, words);
}
