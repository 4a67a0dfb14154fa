#pragma once

#include "../support/check.hpp"

inline constexpr auto server = pf::schema(
    pf::field<"host", pf::text>("Address to listen on").defaults_to("127.0.0.1").env("SERVER_HOST").flag("--host"),
    pf::field<"port", int>("TCP port").defaults_to(8080).range(1, 65535).env("SERVER_PORT").flag("-p", "--port"),
    pf::field<"workers", pf::maybe<int>>("Worker threads").range(1, 64).unset_is(-1),
    pf::field<"tls", bool>("Serve HTTPS").flag("--tls"),
    pf::field<"certificate", pf::maybe<pf::text>>("Certificate file").implies("tls"),
    pf::field<"tags", pf::list<pf::text>>("Labels").flag("-t", "--tag"),
    pf::field<"mode", pf::text>("How to serve").one_of("fast safe").defaults_to("safe"),
    pf::field<"limit", std::uint64_t>("Largest upload"),
    pf::rule<"ssh-port">([](const auto& c) { return pf::get<"port">(c) != 22; }, "Port 22 belongs to ssh."),
    pf::rule<"plain-443">([](const auto& c) { return pf::get<"port">(c) != 443 || pf::get<"tls">(c); },
                          "Clients expect TLS on this port.")
        .warns());

inline constexpr auto production = pf::preset<"production">(pf::defaults<server>.with(pf::set<"port">(443)));

using server_config = pf::config<server>;
