#include "options.hpp"

#include <cstdlib>
#include <cstring>
#include <getopt.h>

namespace {

#define CODE(name) name##_code,
enum code : short { before_first = 255, INTEGERS(CODE) TEXTS(CODE) SWITCHES(CODE) };

#define VALUED(name) {#name, required_argument, nullptr, name##_code},
#define BARE(name) {#name, no_argument, nullptr, name##_code},
const option table[] = {INTEGERS(VALUED) TEXTS(VALUED) SWITCHES(BARE){}};

} // namespace

#define INTEGER(name) int name = 1;
#define TEXT(name) const char* name = "none";
#define SWITCH(name) bool name = false;
struct settings {
    INTEGERS(INTEGER) TEXTS(TEXT) SWITCHES(SWITCH)
};
settings values;

#define READ(name, value)                                                                                              \
    case name##_code:                                                                                                  \
        values.name = value;                                                                                           \
        break;
#define READ_INTEGER(name) READ(name, std::atoi(optarg))
#define READ_TEXT(name) READ(name, optarg)
#define READ_SWITCH(name) READ(name, true)

long load(int argc, char** argv) {
    values = {};
    optind = 0;
    for (int found = 0; (found = getopt_long(argc, argv, "", table, nullptr)) != -1;) {
        switch (found) { INTEGERS(READ_INTEGER) TEXTS(READ_TEXT) SWITCHES(READ_SWITCH) default : return 2; }
    }
    return values.port + values.seed + values.window + static_cast<long>(std::strlen(values.host)) +
           (values.tls ? 1 : 0);
}

int main() { return time_loading(); }
