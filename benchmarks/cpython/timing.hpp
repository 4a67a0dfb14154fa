#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>

/// Prints a name and the time of one call in nanoseconds: the best of many batches, since noise only adds.
/// `prepare` and `clean_up` run around each batch, untimed, and `function` is given the number of the call.
template <class Prepare, class Function, class CleanUp>
void measure(const char* name, int batches, int calls, const Prepare& prepare, const Function& function,
             const CleanUp& clean_up) {
    double best = 1e18;
    for (int batch = 0; batch < batches; ++batch) {
        prepare();
        const auto begin = std::chrono::steady_clock::now();
        for (int i = 0; i < calls; ++i) function(i);
        best = std::min(
            best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - begin).count() / calls);
        clean_up();
    }
    std::printf("%s %.1f\n", name, best);
}

template <class Function>
void measure(const char* name, int calls, const Function& function) {
    measure(name, 25, calls, [] {}, [&](int /*call*/) { function(); }, [] {});
}
