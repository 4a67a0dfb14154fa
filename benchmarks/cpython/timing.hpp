#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>

/// Prints a name and the time of one call in nanoseconds: the best of many batches, since noise only adds.
template <class Function>
void measure(const char* name, int calls, const Function& function) {
    double best = 1e18;
    for (int batch = 0; batch < 25; ++batch) {
        const auto begin = std::chrono::steady_clock::now();
        for (int i = 0; i < calls; ++i) function();
        best = std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - begin).count() / calls);
    }
    std::printf("%s %.1f\n", name, best);
}
