#include "workload.hpp"

namespace bench {

void add_sprites(Workloads&) {}

} // namespace bench
