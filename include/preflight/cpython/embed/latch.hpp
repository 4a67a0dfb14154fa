#pragma once

#include <preflight/core/compiler.hpp>

#if !defined(__GNUC__)
#include <atomic>
#endif

namespace preflight::cpython::detail {

/// A flag that one thread at a time can hold. libstdc++'s <atomic> would add a tenth to a host's compile time.
class latch {
public:
    /// For a flag that is held only briefly.
    PREFLIGHT_INLINE void take() noexcept {
        while (!try_take()) {
        }
    }

#if defined(__GNUC__)
    bool try_take() noexcept { return !__atomic_test_and_set(&is_taken_, __ATOMIC_ACQUIRE); }
    void release() noexcept { __atomic_clear(&is_taken_, __ATOMIC_RELEASE); }

private:
    bool is_taken_ = false;
#else
    bool try_take() noexcept { return !is_taken_.exchange(true); }
    void release() noexcept { is_taken_ = false; }

private:
    std::atomic<bool> is_taken_{false};
#endif
};

} // namespace preflight::cpython::detail
