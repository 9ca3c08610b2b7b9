// Setting a system up: its options, and binding it to a world.
#include "pipeline/system.hpp"
#include "pipeline/system_list.hpp"
#include "tracking/tracker.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {

System::System(std::string name, SystemFunction function, SystemList& siblings)
    : owner_of_logs(name),
      function_(std::move(function)),
      name_(std::move(name)),
      name_hash_(hash_text(name_)),
      siblings_(&siblings) {}

void System::refuse(const std::string& reason) const {
    throw Error("system '" + name_ + "' " + reason);
}

const System* System::find_peer(std::string_view name) const {
    const System* const sibling = siblings_->find(name);
    return sibling ? sibling : call_.world->runtime().systems->find(name);
}

bool System::keeps_order() const {
    const bool captures = function_.type().captures || std::ranges::any_of(conditions_, [](const Condition& c) {
                              return c.function.type().captures;
                          });
    return options_.main_thread || form() == SystemForm::WholeWorld || (captures && !options_.thread_safe);
}

void System::check(const SystemOptions& options) const {
    if (options.manual && (options.names_phase || !options.anchor.empty()))
        refuse("cannot be manual and also have a place in the pipeline");
    if (!options.multi_threaded) return;

    const std::string cannot = "cannot be multi_threaded: ";
    if (form() != SystemForm::PerEntity && form() != SystemForm::PerTable) refuse(cannot + "it takes no rows to split");
    if (function_.type().mutates) refuse(cannot + "its function is mutable, so all its rows share what it captures");
    if (!bound()) return;
    if (tracks_in_function_)
        refuse(cannot + "all its rows would share a tracked set; filter them with Changed or Added");
    for (const ResourceUse& use : declared_.resources)
        if (use.writes && !use.event) refuse(cannot + "all its rows would write the resource " + use.resource->name);
    for (const ComponentUse& use : declared_.components)
        if (use.writes() && use.query != rows_.get())
            refuse(cannot + "any of its rows could write another entity's " + use.component->name);
}

void System::set_options(SystemOptions options) {
    if (bound()) call_.world->database().require_unlocked("change a system");
    check(options);
    options_ = std::move(options);
    update();
}

void System::update() {
    steady_version_ = 0;
    simple_ =
        !paced() && !declared_.random && params_.queries.empty() && params_.states.empty() && row_filters_.empty();
    siblings_->touch();
}

void System::add_condition(SystemFunction condition) {
    Condition added{std::move(condition)};
    if (bound()) bind(added);
    conditions_.push_back(std::move(added));
    update();
}

void System::bind(Condition& condition) {
    Database& database = call_.world->database();
    database.require_unlocked("change a system");
    const Declared before = declared_;
    declared_.commands = false;
    condition.params = {};
    try {
        Binder binder(*this, database, condition.params);
        condition.function.type().bind(binder);
        if (std::exchange(declared_.commands, before.commands) ||
            std::ranges::any_of(std::span(declared_.components).subspan(before.components.size()),
                                &ComponentUse::writes) ||
            std::ranges::any_of(std::span(declared_.resources).subspan(before.resources.size()), &ResourceUse::writes))
            refuse("has a condition that writes, publishes or takes commands: a condition may only read");
    } catch (...) {
        declared_ = before;
        throw;
    }
}

void System::add_filter(const Filter& filter) {
    if (bound()) bind(filter);
    filters_.push_back(filter);
    update();
}

void System::bind(const Filter& filter) {
    Database& database = call_.world->database();
    database.require_unlocked("change a system");
    const ComponentType* unlisted = nullptr;
    bool taken = false;
    for (Tracker* tracker : declared_.trackers) {
        if (const ComponentType* const type = tracker->unlisted(filter)) {
            unlisted = type;
            continue;
        }
        each_test(filter, [&](const FilterTest& test) {
            if (!test.index) return;
            ValueIndex& index = ValueIndex::of(database, *test.index);
            tracker->membership().use_index(index);
            declared_.components.push_back({&index.component(), Access::Read, nullptr});
        });
        tracker->set_filter(filter);
        taken = true;
    }
    if (!taken)
        refuse(unlisted ? "has a filter on " + database.name_of(*unlisted) + ", which none of its tracked sets lists"
                        : "has a filter, but takes no tracked set");
}

void System::bind(World& world) {
    Database& database = world.database();
    world_lifetime_ = world.runtime().lifetime;
    declared_ = {};
    params_ = {};
    row_filters_.clear();
    buffers_.clear();
    rows_.reset();
    call_ = {.world = &world};

    Binder binder(*this, database, params_);
    function_.type().bind(binder);
    tracks_in_function_ = !declared_.trackers.empty();
    if (form() == SystemForm::PerEntity || form() == SystemForm::PerTable) binder.make_rows();
    if (declared_.commands) buffers_.push_back(std::make_unique<CommandBuffer>(database));
    call_.states = params_.slots.data();
    call_.commands = buffers_.empty() ? nullptr : buffers_[0].get();

    for (Condition& condition : conditions_) bind(condition);
    for (const Filter& filter : filters_) bind(filter);
    check(options_);
    update();
}

const Resource* System::missing_resource() const {
    for (const ResourceUse& use : declared_.resources)
        if (use.required && !use.resource->value) return use.resource;
    return nullptr;
}

void System::require_resources() const {
    if (const Resource* const missing = missing_resource())
        refuse("needs the resource " + missing->name + ", which the world does not have");
}

} // namespace orrery::detail
