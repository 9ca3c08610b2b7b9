// Carrying commands out, or dropping them.
#include "storage/catalog.hpp"
#include "storage/command_items.hpp"
#include "storage/first_error.hpp"
#include "storage/streak_changes.hpp"

#include <orrery/ecs/probe.hpp>

namespace orrery::detail {
namespace {

void destroy(const TypeInfo& type, Items items, std::size_t offset) {
    if (!type.destroy) return;
    for (std::size_t i = 0; i < items.count; ++i) type.destroy(items.first + i * items.stride + offset, type.context);
}

/// Whether the values name a parent that has died, with which the child would have died too.
bool orphaned(const Database& database, std::span<Component* const> components, void* const* values) {
    for (std::size_t i = 0; i < components.size(); ++i)
        if (components[i] == database.catalog().parent)
            return !database.record(static_cast<const Parent*>(values[i])->entity);
    return false;
}

} // namespace

/// Goes through one streak.
class CommandBuffer::Player {
public:
    Player(Database& database, const Streak& streak)
        : database_(&database),
          op_(streak.op),
          type_(streak.type),
          end_(streak.end),
          next_(streak.begin),
          stride_(streak.stride) {}

    void play(World& world, FirstError& error) {
        while (next_ != end_) {
            std::size_t done = 0;
            try {
                if (next_ + stride_ != end_) done = carry_out_many();
                if (done == 0) carry_out_one(world);
            } catch (...) {
                error.keep();
                if (!database_->record(entity())) cancel_spawn();
            }
            pass(done == 0 ? 1 : done);
        }
    }
    void cancel() {
        for (; next_ != end_; pass(1)) cancel_spawn();
    }
    void destroy_all() { pass(left().count); }

    void list(std::vector<QueuedCommand>& out) {
        for (; next_ != end_; next_ += stride_) out.push_back(queued());
    }

private:
    // By name, since asking for a component's id would bring it into the world ahead of its time.
    QueuedCommand queued() const {
        using enum QueuedCommand::Kind;
        QueuedCommand command{.entity = entity()};
        const auto of_one = [&](QueuedCommand::Kind kind, bool typed) {
            command.kind = kind;
            command.components = {typed ? database_->name_of(type<ComponentType>()) : type<Component>().name};
        };
        switch (op_) {
        case Op::Spawn:
            command.kind = Spawn;
            for (std::size_t i = 0; i < type<BundleType>().count; ++i)
                command.components.push_back(database_->name_of(*type<BundleType>().types[i]));
            break;
        case Op::SpawnErased:
            command.kind = Spawn;
            for (const Component* each : reinterpret_cast<const ErasedSpawnItem*>(next_)->components)
                command.components.push_back(each->name);
            break;
        case Op::Despawn: command.kind = Despawn; break;
        case Op::Add:
        case Op::AddErased: of_one(Add, op_ == Op::Add); break;
        case Op::Set:
        case Op::SetErased: of_one(Set, op_ == Op::Set); break;
        case Op::Remove:
        case Op::RemoveErased: of_one(Remove, op_ == Op::Remove); break;
        default: break;
        }
        return command;
    }

    Items left() const { return {next_, stride_, static_cast<std::size_t>(end_ - next_) / stride_}; }
    Entity entity() const { return *reinterpret_cast<const Entity*>(next_); }
    template <class T>
    const T& type() const {
        return *static_cast<const T*>(type_);
    }
    Component& component() const {
        const bool typed = op_ == Op::Add || op_ == Op::Set || op_ == Op::Remove;
        return typed ? database_->component(type<ComponentType>()) : const_cast<Component&>(type<Component>());
    }

    std::size_t carry_out_many() {
        switch (op_) {
        case Op::Spawn: return spawn_leading(*database_, type<BundleType>(), left());
        case Op::Despawn: return despawn_leading(*database_, left());
        case Op::Add:
        case Op::Set:
        case Op::AddErased:
        case Op::SetErased: return add_to_leading(*database_, component(), left());
        case Op::Remove:
        case Op::RemoveErased: return remove_from_leading(*database_, component(), left());
        default: return 0;
        }
    }

    void carry_out_one(World& world) {
        switch (op_) {
        case Op::Spawn: {
            const Bundle& bundle = database_->bundle(type<BundleType>());
            std::vector<void*>& values = database_->catalog().spawned_values;
            values.resize(bundle.components.size());
            for (std::size_t i = 0; i < values.size(); ++i) values[i] = next_ + type<BundleType>().offsets[i];
            return spawn(*bundle.table, bundle.components, values.data());
        }
        case Op::SpawnErased: {
            const auto& item = *reinterpret_cast<const ErasedSpawnItem*>(next_);
            return spawn(database_->table_for(item.components), item.components, item.values);
        }
        case Op::Despawn: database_->despawn(entity()); return;
        case Op::Add:
        case Op::AddErased: return insert(false);
        case Op::Set:
        case Op::SetErased: return insert(true);
        case Op::Remove:
        case Op::RemoveErased: database_->remove(entity(), component()); return;
        case Op::Call: return type<ClosureType>().call(reinterpret_cast<const CallItem*>(next_)->closure, world);
        case Op::None: return;
        }
    }

    void spawn(Table& table, std::span<Component* const> components, void* const* values) {
        if (table.observed && orphaned(*database_, components, values))
            cancel_spawn();
        else
            database_->spawn(table, components, values, entity());
    }

    void insert(bool replace) {
        Component* const inserted = &component();
        void* const value = next_ + value_offset(inserted->info);
        if (!orphaned(*database_, {&inserted, 1}, &value)) database_->insert(entity(), *inserted, value, replace);
    }

    void cancel_spawn() {
        if ((op_ == Op::Spawn || op_ == Op::SpawnErased) && entity()) database_->entities().cancel(entity());
    }

    /// Moves on by so many items, and destroys their values.
    void pass(std::size_t count) {
        const Items passed{next_, stride_, count};
        next_ += count * stride_;
        switch (op_) {
        case Op::Spawn:
            for (std::size_t i = 0; i < type<BundleType>().count; ++i)
                destroy(type<BundleType>().types[i]->info, passed, type<BundleType>().offsets[i]);
            return;
        case Op::SpawnErased:
            for (const auto& item : std::span(reinterpret_cast<const ErasedSpawnItem*>(passed.first), count))
                for (std::size_t i = 0; i < item.components.size(); ++i)
                    destroy(item.components[i]->info, {static_cast<std::byte*>(item.values[i]), 0, 1}, 0);
            return;
        case Op::Add:
        case Op::Set: return destroy(type<ComponentType>().info, passed, value_offset(type<ComponentType>().info));
        case Op::AddErased:
        case Op::SetErased: return destroy(type<Component>().info, passed, value_offset(type<Component>().info));
        case Op::Call:
            for (const CallItem& item : std::span(reinterpret_cast<const CallItem*>(passed.first), count))
                type<ClosureType>().destroy(item.closure);
            return;
        default: return;
        }
    }

    Database* database_;
    Op op_;
    const void* type_;
    std::byte* end_;
    std::byte* next_;
    std::uint32_t stride_;
};

void CommandBuffer::list(std::vector<QueuedCommand>& out) {
    for (const Streak& streak : closed_streaks()) Player(*database_, streak).list(out);
}

CommandBuffer::~CommandBuffer() {
    for (const Streak& streak : closed_streaks()) Player(*database_, streak).destroy_all();
}

void CommandBuffer::apply(World& world) {
    FirstError error;
    for (const Streak& streak : closed_streaks()) Player(*database_, streak).play(world, error);
    clear();
    error.raise();
}

void CommandBuffer::discard() {
    for (const Streak& streak : closed_streaks()) Player(*database_, streak).cancel();
    clear();
}

} // namespace orrery::detail
