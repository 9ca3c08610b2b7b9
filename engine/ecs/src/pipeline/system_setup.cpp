// Setting a system up: its options, and binding its parameters to a world.
#include "pipeline/system.hpp"

#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

void note_terms(Declared& declared, std::span<const Term> terms, QueryState* query) {
    for (const Term& term : terms) declared.components.push_back({term.component, term.access, query});
}

TermList list_terms(Database& database, void (*describe)(TermList&)) {
    TermList terms(database);
    describe(terms);
    return terms;
}

} // namespace

QueryState& Binder::query(void (*describe)(TermList&)) {
    Declared& declared = system_->declared_;
    QueryState& query = *declared.queries.emplace_back(new QueryState(list_terms(*database_, describe), true));
    note_terms(declared, query.terms(), &query);
    return query;
}

Reach& Binder::reach(void (*describe)(TermList&)) {
    const TermList terms = list_terms(*database_, describe);
    Declared& declared = system_->declared_;
    note_terms(declared, terms.terms(), nullptr);
    return *declared.reaches.emplace_back(new Reach{database_, terms.terms()});
}

Resource& Binder::resource(const ResourceType& type, bool write, bool required) {
    Resource& resource = database_->resource(type);
    system_->declared_.resources.push_back({&resource, write, required});
    return resource;
}

void Binder::use_commands() {
    system_->declared_.commands = true;
}

void Binder::defer(const ComponentType& type) {
    system_->declared_.defers.push_back(&database_->component(type));
}

void Binder::use_random() {
    system_->declared_.random = true;
}

System::System(std::string name, SystemFunction function, std::uint64_t& revision)
    : function_(std::move(function)), name_(std::move(name)), name_hash_(hash_text(name_)), revision_(&revision) {}

void System::refuse(const std::string& reason) const {
    throw Error("system '" + name_ + "' " + reason);
}

bool System::on_main_thread() const {
    const bool captures = function_.type().captures || std::ranges::any_of(conditions_, [](const Condition& c) {
                              return c.function.type().captures;
                          });
    return options_.main_thread || form() == SystemForm::WholeWorld ||
           (captures && !options_.thread_safe && !options_.multi_threaded);
}

void System::check(const SystemOptions& options) const {
    if (options.manual && (options.names_phase || !options.anchor.empty()))
        refuse("cannot be manual and also have a place in the pipeline");
    if (!options.multi_threaded) return;

    const std::string cannot = "cannot be multi_threaded: ";
    if (form() != SystemForm::PerEntity && form() != SystemForm::PerTable) refuse(cannot + "it takes no rows to split");
    if (function_.type().mutates) refuse(cannot + "its function is mutable, so all its rows share what it captures");
    if (!bound()) return;
    for (const ResourceUse& use : declared_.resources)
        if (use.writes) refuse(cannot + "all its rows would write the resource " + use.resource->name);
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
    simple_ = !paced() && !declared_.random && declared_.queries.empty();
    ++*revision_;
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
    const std::size_t components = declared_.components.size();
    const std::size_t resources = declared_.resources.size();
    const bool had_commands = std::exchange(declared_.commands, false);

    condition.states.clear();
    Binder binder(*this, database, condition.states);
    condition.function.type().bind(binder);

    const bool writes =
        std::exchange(declared_.commands, had_commands) ||
        std::ranges::any_of(std::span(declared_.components).subspan(components), &ComponentUse::writes) ||
        std::ranges::any_of(std::span(declared_.resources).subspan(resources), &ResourceUse::writes);
    if (!writes) return;
    declared_.components.resize(components);
    declared_.resources.resize(resources);
    refuse("has a condition that writes or takes commands: a condition may only read");
}

void System::bind(World& world) {
    Database& database = world.database();
    world_lifetime_ = world.runtime().lifetime;
    declared_ = {};
    states_.clear();
    buffers_.clear();
    rows_.reset();

    Binder binder(*this, database, states_);
    function_.type().bind(binder);
    if (form() == SystemForm::PerEntity || form() == SystemForm::PerTable) {
        rows_ = std::make_unique<QueryState>(std::move(binder.rows()), true);
        note_terms(declared_, rows_->terms(), rows_.get());
    }
    if (declared_.commands) buffers_.push_back(std::make_unique<CommandBuffer>(database));
    call_ = {.states = states_.data(), .commands = buffers_.empty() ? nullptr : buffers_[0].get(), .world = &world};

    for (Condition& condition : conditions_) bind(condition);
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
