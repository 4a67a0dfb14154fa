// With first_unit.cpp: a config crosses between translation units or shared objects, after the macros of Qt.
#define slots
#define signals public
#define emit
#define minor(device) ((device) & 0xFF) // as in the <sys/types.h> of the BSDs
#include <preflight/cpython.hpp>

namespace cpy = preflight::cpython;

__attribute__((visibility("default"))) bool is_refused_elsewhere(const cpy::config& config) {
    const auto python = cpy::start(config);
    return config.get<"verbose">() == 0 && !python && python.error().has("already-running");
}
