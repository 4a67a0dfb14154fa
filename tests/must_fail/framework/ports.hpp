#pragma once

#include <preflight/preflight.hpp>

namespace pf = preflight;

inline constexpr auto server = pf::schema(
    pf::field<"host", pf::text>("Address").env("HOST"),
    pf::field<"port", int>("TCP port").defaults_to(80).range(1, 65535), pf::field<"tls", bool>("Serve HTTPS"),
    pf::rule<"ssh-port">([](const auto& c) { return pf::get<"port">(c) != 22; }, "Port 22 belongs to ssh."));
inline constexpr auto base = pf::defaults<server>;
