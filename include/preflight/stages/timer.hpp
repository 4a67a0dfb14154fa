#pragma once

#include <preflight/stages/runner.hpp>

#include <chrono>

// Opt-in, since <chrono> is slow to compile.
namespace preflight {

struct stage_time {
    std::string_view name{};
    std::chrono::nanoseconds elapsed{};
};

/// Times each stage. Give its address to `run` or `cpython::start`.
class stage_timer final : public stage_observer {
public:
    [[nodiscard]] const list<stage_time>& times() const noexcept { return times_; }

    void begins(std::string_view /*stage*/) noexcept override { began_ = std::chrono::steady_clock::now(); }
    void ends(std::string_view stage) noexcept override {
        times_.push_back({stage, std::chrono::steady_clock::now() - began_});
    }

private:
    list<stage_time> times_;
    std::chrono::steady_clock::time_point began_;
};

} // namespace preflight
