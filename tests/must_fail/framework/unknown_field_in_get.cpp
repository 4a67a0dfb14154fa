// expect: There is no field named Port. Did you mean port?
#include "ports.hpp"

#ifdef MISTAKE
int read(const pf::config<server>& config) { return config.get<"Port">(); }
#else
int read(const pf::config<server>& config) { return config.get<"port">(); }
#endif
