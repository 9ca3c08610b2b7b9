#include "workload.hpp"

namespace bench {

void add_particles(Workloads&) {}

} // namespace bench
