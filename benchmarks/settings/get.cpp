// The instructions of these two functions are counted.
#include "sized_schema.hpp"

struct plain {
    const char* host;
    int port;
};

extern "C" int from_config(const pf::config<sized>& config) { return config.get<"port">(); }
extern "C" int from_member(const plain& config) { return config.port; }
