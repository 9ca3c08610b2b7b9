#include <orrery/ecs/slot_order.hpp>
#include <orrery/ecs/store.hpp>

#include <algorithm>
#include <functional>
#include <vector>

namespace orrery {

void order_next_slots(Store& store, std::size_t count) {
    detail::EntityRange& range = store.database().entities();
    // Slots that were never used follow the free ones, and are above them all.
    count = std::min(count, range.extent() - 1 - range.live());
    if (count < 2) return;
    std::vector<Entity> next(count);
    std::ranges::generate(next, [&] { return range.reserve(); });
    std::ranges::sort(next, std::greater());
    for (const Entity entity : next) range.cancel(entity);
}

} // namespace orrery
