#include "workload.hpp"

namespace bench {

void add_tilemap(Workloads&) {}

} // namespace bench
