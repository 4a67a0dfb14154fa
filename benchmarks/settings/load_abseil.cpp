// Abseil registers its flags before main, so its set-up is not timed.
#include "options.hpp"

#include <absl/flags/flag.h>
#include <absl/flags/parse.h>

#define INTEGER(name) ABSL_FLAG(int, name, 1, "An integer");
#define TEXT(name) ABSL_FLAG(std::string, name, "none", "Some text");
#define SWITCH(name) ABSL_FLAG(bool, name, false, "A switch");
INTEGERS(INTEGER)
TEXTS(TEXT)
SWITCHES(SWITCH)

long load(int argc, char** argv) {
    absl::ParseCommandLine(argc, argv);
    return absl::GetFlag(FLAGS_port) + absl::GetFlag(FLAGS_seed) + absl::GetFlag(FLAGS_window) +
           static_cast<long>(absl::GetFlag(FLAGS_host).size()) + (absl::GetFlag(FLAGS_tls) ? 1 : 0);
}

int main() { return time_loading(); }
