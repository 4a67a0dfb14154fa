#pragma once

#include <cstdio>
#include <ctime>

/// The CPU nanoseconds of one call: the least average among 20 batches of 5 ms or more.
template <class Function>
double least_time(const Function& function) {
    const auto batch = [&function](long calls) {
        const std::clock_t start = std::clock();
        for (long i = 0; i < calls; ++i) function();
        return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC;
    };
    long calls = 1;
    while (batch(calls) < 5e6) calls *= 2;
    double least = batch(calls);
    for (int round = 1; round < 20; ++round)
        if (const double time = batch(calls); time < least) least = time;
    return least / static_cast<double>(calls);
}
