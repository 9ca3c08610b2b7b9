#include "storage/catalog.hpp"

#include <orrery/ecs/detail/command_buffer.hpp>

#include <exception>
#include <utility>

namespace orrery::detail {
namespace {

/// The components of a spawn by id, in the arena.
struct ComponentList {
    Component** components;
    std::size_t count;
};

void destroy(const TypeInfo& type, void* value) {
    if (type.destroy) type.destroy(value, type.context);
}

/// Whether a spawn names a parent that has died, with which the child would have died too.
bool orphaned(const Database& database, std::span<Component* const> components, void* const* values) {
    for (std::size_t i = 0; i < components.size(); ++i)
        if (components[i] == database.catalog().parent)
            return !database.record(static_cast<const Parent*>(values[i])->entity);
    return false;
}

} // namespace

CommandBuffer::~CommandBuffer() {
    for (const Command& command : commands_) destroy_payload(command);
}

void* CommandBuffer::store_erased(const TypeInfo& type, void* value) {
    void* const stored = arena_.allocate(type.size, type.alignment);
    if (type.move)
        type.move(stored, value, type.context);
    else
        copy_bytes(stored, value, type.size);
    return stored;
}

std::size_t CommandBuffer::spawn_erased(const std::vector<Component*>& components, void* const* values) {
    const std::size_t count = components.size();
    auto** const kept = static_cast<Component**>(arena_.allocate(count * sizeof(void*), alignof(void*)));
    auto** const stored = static_cast<void**>(arena_.allocate(count * sizeof(void*), alignof(void*)));
    for (std::size_t i = 0; i < count; ++i) {
        kept[i] = components[i];
        stored[i] = store_erased(components[i]->info, values[i]);
    }
    commands_.push_back({Op::SpawnErased, {}, store(ComponentList{kept, count}), stored});
    return commands_.size() - 1;
}

void CommandBuffer::insert_erased(Entity entity, Component& component, void* value, bool replace) {
    void* const stored = store_erased(component.info, value);
    commands_.push_back({replace ? Op::SetErased : Op::AddErased, entity, &component, stored});
}

Entity CommandBuffer::id_of(std::size_t spawn) {
    if (!commands_[spawn].entity) {
        if (gate) std::exchange(gate, nullptr)->wait_for_turn();
        commands_[spawn].entity = database_->entities().reserve();
    }
    return commands_[spawn].entity;
}

void CommandBuffer::carry_out(const Command& command, World& world) {
    Database& database = *database_;
    const auto typed = [&]() -> Component& {
        return database.component(*static_cast<const ComponentType*>(command.type));
    };
    const auto erased = [&]() -> Component& {
        return *const_cast<Component*>(static_cast<const Component*>(command.type));
    };
    const auto spawn = [&](Table& table, std::span<Component* const> components) {
        const auto* const values = static_cast<void* const*>(command.payload);
        if (table.observed && orphaned(database, components, values))
            cancel_spawn(command);
        else
            database.spawn(table, components, values, command.entity);
    };
    const auto insert = [&](Component& component, bool replace) {
        Component* const one = &component;
        if (!orphaned(database, {&one, 1}, &command.payload))
            database.insert(command.entity, component, command.payload, replace);
    };

    switch (command.op) {
    case Op::Spawn: {
        const Bundle& bundle = database.bundle(*static_cast<const BundleType*>(command.type));
        spawn(*bundle.table, bundle.components);
        break;
    }
    case Op::SpawnErased: {
        const auto& list = *static_cast<const ComponentList*>(command.type);
        spawn(database.table_for({list.components, list.count}), {list.components, list.count});
        break;
    }
    case Op::Despawn: database.despawn(command.entity); break;
    case Op::Add:
    case Op::Set: insert(typed(), command.op == Op::Set); break;
    case Op::AddErased:
    case Op::SetErased: insert(erased(), command.op == Op::SetErased); break;
    case Op::Remove: database.remove(command.entity, typed()); break;
    case Op::RemoveErased: database.remove(command.entity, erased()); break;
    case Op::Call: static_cast<const ClosureType*>(command.type)->call(command.payload, world); break;
    }
}

void CommandBuffer::destroy_payload(const Command& command) {
    const auto* const values = static_cast<void* const*>(command.payload);
    switch (command.op) {
    case Op::Spawn: {
        const auto& bundle = *static_cast<const BundleType*>(command.type);
        for (std::size_t i = 0; i < bundle.count; ++i) destroy(bundle.types[i]->info, values[i]);
        break;
    }
    case Op::SpawnErased: {
        const auto& list = *static_cast<const ComponentList*>(command.type);
        for (std::size_t i = 0; i < list.count; ++i) destroy(list.components[i]->info, values[i]);
        break;
    }
    case Op::Add:
    case Op::Set: destroy(static_cast<const ComponentType*>(command.type)->info, command.payload); break;
    case Op::AddErased:
    case Op::SetErased: destroy(static_cast<const Component*>(command.type)->info, command.payload); break;
    case Op::Call: static_cast<const ClosureType*>(command.type)->destroy(command.payload); break;
    case Op::Despawn:
    case Op::Remove:
    case Op::RemoveErased: break;
    }
}

void CommandBuffer::cancel_spawn(const Command& command) {
    if ((command.op == Op::Spawn || command.op == Op::SpawnErased) && command.entity)
        database_->entities().cancel(command.entity);
}

void CommandBuffer::apply(World& world) {
    std::exception_ptr first_error;
    for (const Command& command : commands_) {
        try {
            carry_out(command, world);
        } catch (...) {
            if (!first_error) first_error = std::current_exception();
            if (!database_->record(command.entity)) cancel_spawn(command);
        }
        destroy_payload(command);
    }
    commands_.clear();
    arena_.reset();
    if (first_error) std::rethrow_exception(first_error);
}

void CommandBuffer::discard() {
    for (const Command& command : commands_) {
        cancel_spawn(command);
        destroy_payload(command);
    }
    commands_.clear();
    arena_.reset();
}

} // namespace orrery::detail
