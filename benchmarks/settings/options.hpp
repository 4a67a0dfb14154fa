#pragma once

#include "timing.hpp"

// The 40 options that every program declares, and the command line that gives 10 of them.
// clang-format off
#define INTEGERS(X) \
    X(port) X(workers) X(backlog) X(retries) X(timeout) X(keepalive) X(max_clients) X(max_requests) X(buffer_size) \
    X(queue_depth) X(cache_entries) X(log_level) X(rate_limit) X(burst) X(shards) X(replicas) X(batch_size) \
    X(flush_interval) X(read_timeout) X(write_timeout) X(idle_timeout) X(priority) X(seed) X(window)
// clang-format on
#define TEXTS(X) X(host) X(user) X(group) X(root) X(log_file) X(pid_file) X(certificate) X(locale)
#define SWITCHES(X) X(verbose) X(daemon) X(tls) X(compress) X(ipv6) X(reuse_port) X(dry_run) X(strict)

/// Declares the options, reads the command line and returns port + seed + window + the length of host + tls.
long load(int argc, char** argv);

/// Prints the nanoseconds that one `load` takes.
inline int time_loading() {
    static char words[][32] = {"server",
                               "--port=8443",
                               "--workers",
                               "8",
                               "--max_clients=1000",
                               "--host",
                               "example.org",
                               "--log_file=/var/log/server.log",
                               "--verbose",
                               "--tls",
                               "--batch_size",
                               "64",
                               "--seed=42",
                               "--window=7"};
    constexpr int count = sizeof words / sizeof words[0];
    bool is_right = true;
    const double time = least_time([&is_right] {
        char* argv[count + 1]{};
        for (int i = 0; i < count; ++i) argv[i] = words[i];
        is_right = load(count, argv) == 8443 + 42 + 7 + 11 + 1 && is_right;
    });
    std::printf("%.1f\n", time);
    return is_right ? 0 : 1;
}
