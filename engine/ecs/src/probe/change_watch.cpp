#include "storage/catalog.hpp"
#include "storage/dynamic_terms.hpp"
#include "tracking/write_log.hpp"

#include <orrery/ecs/change_watch.hpp>
#include <orrery/ecs/world.hpp>

#include <algorithm>
#include <array>

namespace orrery {

class ChangeWatch::Listener final : detail::ComponentObserver {
public:
    Listener(ChangeWatch& watch, detail::Component& component) : watch_(&watch), component_(&component) {
        watch.world_->database().observe(component, *this);
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { watch_->world_->database().unobserve(*component_, *this); }

    void tell_of_present() {
        if (component_->sparse)
            for (const Entity entity : component_->sparse->entities()) replaced(entity);
        for (const detail::Table* table : watch_->world_->database().tables().subspan(1))
            if (component_->column_in(table->id()))
                for (const Entity entity : std::span(table->entities(), table->size())) replaced(entity);
    }

private:
    void replaced(Entity entity) override {
        if (!entity.in_pipeline()) watch_->given(entity, component_->id);
    }
    void added(Entity entity, const detail::Component& /*component*/) override { replaced(entity); }
    void removing(Entity entity, const detail::Component& component) override {
        if (!entity.in_pipeline()) watch_->removing(entity, component.id);
    }
    void despawning(Entity entity, const detail::Component& /*component*/) override {
        if (!entity.in_pipeline()) watch_->despawning(entity);
    }

    ChangeWatch* watch_;
    detail::Component* component_;
};

class ChangeWatch::Log final : detail::OwnQuery, public detail::WriteLog {
public:
    Log(ChangeWatch& watch, detail::Component& component)
        : OwnQuery{{detail::list_terms(watch.world_->database(), std::array{DynamicTerm{component.id}}), true}},
          WriteLog(query, {&component}),
          watch_(&watch),
          component_(&component) {}

    void take(std::vector<Write>& out) {
        drain([&](std::uint32_t slot) {
            if (const Entity entity = database()->entity_at(slot); has_it(entity))
                out.push_back({entity, component_->id});
        });
    }
    void take(std::span<const Entity> among, std::vector<Write>& out) {
        for (const Entity entity : among)
            if (has_it(entity) && is_marked(entity)) out.push_back({entity, component_->id});
        forget();
    }

private:
    bool has_it(Entity entity) const { return database()->cell(entity, component_).column != nullptr; }
    void added(Entity entity, const detail::Component& /*component*/) override { cover(entity); }
    void before_restore() override {
        forget();
        if (this == watch_->logs_.front().get()) watch_->restoring();
    }
    void after_restore(const detail::LogImage* /*image*/, bool /*foreign*/) override {
        cover({database()->entities().extent(), 0});
    }

    ChangeWatch* watch_;
    detail::Component* component_;
};

// There is always one log, since it is logs that hear of a restore.
ChangeWatch::ChangeWatch(World& world) : world_(&world), logged_{world.database().catalog().name->id} {}

ChangeWatch::~ChangeWatch() = default;

void ChangeWatch::catch_up() {
    detail::Database& database = world_->database();
    if (!database.direct()) return;
    const auto& components = database.catalog().components;
    while (listeners_.size() < components.size())
        listeners_.emplace_back(std::make_unique<Listener>(*this, *components[listeners_.size()]))->tell_of_present();
    while (logs_.size() < logged_.size())
        logs_.push_back(std::make_unique<Log>(*this, database.component(logged_[logs_.size()])));
}

void ChangeWatch::watch_writes(ComponentId component) {
    if (std::ranges::count(logged_, component) == 0) logged_.push_back(component);
}

void ChangeWatch::take_writes(std::vector<Write>& out) {
    for (const auto& log : logs_) log->take(out);
}

void ChangeWatch::take_writes(std::span<const Entity> among, std::vector<Write>& out) {
    for (const auto& log : logs_) log->take(among, out);
}

} // namespace orrery
