// Queuing commands.
#include "storage/command_items.hpp"

#include <orrery/ecs/detail/database.hpp>

#include <utility>

namespace orrery::detail {
namespace {

void move_to(std::byte* place, const TypeInfo& type, void* value) {
    if (type.move)
        type.move(place, value, type.context);
    else
        copy_bytes(place, value, type.size);
}

} // namespace

void CommandBuffer::start_streak(Op op, const void* type, ItemLayout layout) {
    if (streaks_.size() == streaks_.capacity()) streaks_.reserve(grown(streaks_.size(), streaks_.size() + 1));
    if (!streaks_.empty()) streaks_.back().end = items_.top();
    items_.make_room(layout.stride(), layout.alignment);
    streaks_.push_back({op, layout.stride(), type, items_.top(), nullptr});
    last_op_ = op;
    last_type_ = type;
}

Entity* CommandBuffer::spawn_erased(const BundleType& type, void* const* values) {
    std::byte* const item = push(Op::Spawn, &type, type.item, {});
    for (std::size_t i = 0; i < type.count; ++i) move_to(item + type.offsets[i], type.types[i]->info, values[i]);
    return reinterpret_cast<Entity*>(item);
}

Entity* CommandBuffer::spawn_erased(std::span<Component* const> components, void* const* values) {
    const std::size_t count = components.size();
    auto** const kept = static_cast<Component**>(extras_.allocate(count * sizeof(void*), alignof(void*)));
    auto** const stored = static_cast<void**>(extras_.allocate(count * sizeof(void*), alignof(void*)));
    for (std::size_t i = 0; i < count; ++i) {
        kept[i] = components[i];
        stored[i] = extras_.allocate(kept[i]->info.size, kept[i]->info.alignment);
    }
    auto* const item = ::new (push(Op::SpawnErased, nullptr, {sizeof(ErasedSpawnItem), alignof(ErasedSpawnItem)}, {}))
        ErasedSpawnItem{{}, {kept, count}, stored};
    for (std::size_t i = 0; i < count; ++i) move_to(static_cast<std::byte*>(stored[i]), kept[i]->info, values[i]);
    return &item->entity;
}

void CommandBuffer::insert_erased(Entity entity, Component& component, void* value, bool replace) {
    const TypeInfo& type = component.info;
    std::byte* const item = push(replace ? Op::SetErased : Op::AddErased, &component, ItemLayout::of(type), entity);
    move_to(item + value_offset(type), type, value);
}

void CommandBuffer::push_call(const ClosureType& type, void* closure) {
    try {
        ::new (push(Op::Call, &type, {sizeof(CallItem), alignof(CallItem)}, {})) CallItem{{}, closure};
    } catch (...) {
        type.destroy(closure);
        throw;
    }
}

Entity CommandBuffer::id_of(Entity* spawn) {
    if (!*spawn) {
        if (gate) std::exchange(gate, nullptr)->wait_for_turn();
        *spawn = database_->entities().reserve();
    }
    return *spawn;
}

std::span<const CommandBuffer::Streak> CommandBuffer::closed_streaks() {
    if (!streaks_.empty()) streaks_.back().end = items_.top();
    return streaks_;
}

void CommandBuffer::clear() {
    streaks_.clear();
    items_.reset();
    extras_.reset();
    last_op_ = Op::None;
}

} // namespace orrery::detail
