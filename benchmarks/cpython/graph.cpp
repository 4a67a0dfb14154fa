// A stage graph beside the same calls written by hand.
#include <preflight/preflight.hpp>

#include "timing.hpp"

namespace pf = preflight;

namespace {

volatile int work = 0;

template <int Number>
[[gnu::noinline]] void step() noexcept {
    work = work + Number;
}

constexpr auto nothing = pf::schema();
constexpr auto startup = pf::graph(
    pf::stage<"http">(step<5>).needs<"db", "cache">().undo(step<-5>), pf::stage<"log">(step<1>).undo(step<-1>),
    pf::stage<"db">(step<2>).needs<"log">().undo(step<-2>), pf::stage<"cache">(step<3>).needs<"log">().undo(step<-3>),
    pf::stage<"jobs">(step<4>).needs<"db">().undo(step<-4>));

} // namespace

int main() {
    const pf::config<nothing> config;
    measure("graph", 200000, [&] { static_cast<void>(pf::run<startup>(config)); });
    measure("by_hand", 200000, [] {
        step<1>(), step<2>(), step<3>(), step<5>(), step<4>();
        step<-4>(), step<-5>(), step<-3>(), step<-2>(), step<-1>();
    });
}
