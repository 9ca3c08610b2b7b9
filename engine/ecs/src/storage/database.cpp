// A database's life, its tables and resources, and when it may change.
#include "storage/catalog.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/ecs/name.hpp>
#include <orrery/ecs/phase.hpp>

#include <algorithm>
#include <exception>

namespace orrery::detail {
namespace {

void note_columns(Table& table) {
    for (Column& column : table.columns()) {
        column.component().columns[table.id()] = &column;
        column.component().first_values[table.id()] = column.data();
    }
}

} // namespace

Catalog::Catalog(Database& database) : hierarchy(database), deferred(database) {}

Catalog::~Catalog() = default;

Database::Database(World& world) : tables_{nullptr}, world_(&world), catalog_(new Catalog(*this)) {
    catalog_->name = &component(component_type<Name>);
    catalog_->parent = &component(component_type<Parent>);
    catalog_->is_system = &component(component_type<IsSystem>);
    catalog_->is_phase = &component(component_type<IsPhase>);
    observe(*catalog_->parent, catalog_->hierarchy);
}

Database::~Database() {
    if (catalog_->observer) catalog_->observer->database_destroyed();
    // Components go first: they may hold handles into a resource, as a younger resource may into an older one.
    catalog_->tables.clear();
    catalog_->sparse_sets.clear();
    for (auto at = catalog_->resources_by_age.rbegin(); at != catalog_->resources_by_age.rend(); ++at)
        (*at)->destroy((*at)->value);
    delete catalog_;
}

Table& Database::table_for(std::span<Component* const> components) {
    std::vector<ComponentId> ids;
    ids.reserve(components.size());
    for (const Component* component : components)
        if (!component->sparse) ids.push_back(component->id);
    std::ranges::sort(ids);
    if (const auto found = catalog_->tables_by_components.find(ids); found != catalog_->tables_by_components.end())
        return *found->second;

    if (tables_.size() > Record::max_table)
        throw Error("a world holds fewer than 262,144 different sets of components");
    std::vector<Component*> sorted(ids.size());
    std::ranges::transform(ids, sorted.begin(), [this](ComponentId id) { return &component(id); });
    Table& table =
        *catalog_->tables.emplace_back(std::make_unique<Table>(static_cast<std::uint32_t>(tables_.size()), sorted));
    tables_.push_back(&table);
    catalog_->tables_by_components.emplace(std::move(ids), &table);
    for (const auto& component : catalog_->components) component->cover(tables_.size());
    note_columns(table);
    table.note_observers();
    if (catalog_->observer) catalog_->observer->table_created(table);
    ++version_;
    return table;
}

void Database::arrange_tables(std::vector<Table*> order) {
    std::vector<bool> listed(tables_.size());
    for (const Table* table : order) listed[table->id()] = true;
    for (Table* table : tables().subspan(1))
        if (!listed[table->id()] && table->size() != 0) order.push_back(table);
    order.insert(order.begin(), nullptr);
    if (order == tables_) return;

    for (Table* table : tables().subspan(1)) table->renumber(0);
    tables_ = std::move(order);
    for (const auto& component : catalog_->components) {
        component->cover(0);
        component->cover(tables_.size());
    }
    for (std::uint32_t id = 1; id < tables_.size(); ++id) {
        Table& table = *tables_[id];
        table.renumber(id);
        note_columns(table);
        for (std::uint32_t row = 0; row < table.size(); ++row) {
            const Entity entity = table.entities()[row];
            pipeline_entities_[entity.index() ^ Entity::pipeline_bit] = Record::of(entity.generation(), id, row);
        }
    }

    // A spawn that comes again must make its table again, and so give it the place that it would have had.
    std::vector<void*> bundles;
    bundles.reserve(catalog_->bundles.size());
    for (Bundle& bundle : catalog_->bundles) bundles.push_back(&bundle);
    std::ranges::sort(bundles);
    types_.erase(bundles);
    catalog_->bundles.clear();
    if (catalog_->observer) catalog_->observer->tables_arranged();
    std::erase_if(catalog_->tables_by_components, [](const auto& entry) { return entry.second->id() == 0; });
    std::erase_if(catalog_->tables, [](const auto& table) { return table->id() == 0; });
    ++arrangement_;
    ++version_;
}

void Database::set_resource(const ResourceType& type, void* value, void (*destroy)(void*)) {
    require_unlocked("add or remove a resource");
    Resource& slot = resource(type);
    const Resource old = slot;
    slot.value = value;
    slot.destroy = destroy;
    if (!value)
        std::erase(catalog_->resources_by_age, &slot);
    else if (!old.value)
        catalog_->resources_by_age.push_back(&slot);
    ++resource_version_;
    if (old.value) old.destroy(old.value);
}

void Database::observe(Component& component, ComponentObserver& observer) {
    component.observers.push_back(&observer);
    for (std::size_t table = 0; table < component.columns.size(); ++table)
        if (component.columns[table]) tables_[table]->note_observers();
}

void Database::unobserve(Component& component, ComponentObserver& observer) {
    std::erase(component.observers, &observer);
    for (std::size_t table = 0; table < component.columns.size(); ++table)
        if (component.columns[table]) tables_[table]->note_observers();
}

void Database::unlock() {
    holds_ &= ~lock_bit;
    entities_.open();
    if (catalog_->observer) catalog_->observer->unlocked();
}

void Database::throw_locked(std::string_view action) {
    throw Error("cannot " + std::string(action) +
                " through the World while systems or a parallel_for run side by side: take what the system needs as "
                "parameters, such as Commands<>, a Query, a SubWorld or a Res, or take World& to run alone");
}

CommandBuffer& Database::deferred() {
    require_unlocked("spawn, despawn, add, set or remove");
    return catalog_->diverted ? *catalog_->diverted : catalog_->deferred;
}

void Database::begin_loop() {
    if (locked()) return; // nothing can change anyway, and other threads are reading the count
    if (holds_++ == 0) catalog_->exceptions_before_loop = std::uncaught_exceptions();
}

void Database::end_loop() {
    if (locked() || --holds_ != 0 || catalog_->deferred.empty() || catalog_->diverted) return;
    const bool unwinding = std::uncaught_exceptions() > catalog_->exceptions_before_loop;
    try {
        catalog_->deferred.apply(*world_);
    } catch (...) {
        if (!unwinding) throw; // a second exception would end the program
    }
}

Component* Database::find_unlocked(const ComponentType& type) const {
    require_unlocked("reach a component");
    return find(type);
}

void* Database::reach_slowly(Entity entity, const ComponentType& type, bool write) {
    Component* const component = find_unlocked(type);
    if (!component) return nullptr;
    if (types_.first_try(type.hash).key != &type) types_.put(&type, type.hash, component);
    const auto [column, row] = cell(entity, component);
    if (!column) return nullptr;
    if (write) {
        check_write(*component, entity);
        component->mark(entity);
    }
    return column->at(row);
}

Cell Database::cell_in_pipeline(Entity entity, const Component& component) const {
    return cell(entity, &component);
}

void Database::mark(Entity entity, Record where, const Component& component) const {
    if (locked())
        component.columns[where.table]->mark(entity);
    else
        component.mark(entity);
}

std::string_view Database::name_of(Entity entity) const {
    const Name* const name = value<const Name>(entity, catalog_->name);
    return name ? std::string_view(name->text) : std::string_view();
}

std::string Database::describe(Entity entity) const {
    if (!entity) return "the null entity";
    std::string id = "entity " + std::to_string(entity.bits());
    const std::string_view name = name_of(entity);
    return name.empty() ? id : "'" + std::string(name) + "' (" + id + ")";
}

std::string Database::name_of(const ComponentType& type) const {
    const Component* const known = find(type);
    return std::string(known ? known->info.name : type.info.name);
}

void Database::throw_missing(Entity entity, const ComponentType& type) const {
    const std::string name = name_of(type);
    if (!record(entity)) throw Error("cannot get " + name + " of " + describe(entity) + ": it is not alive");
    throw Error(describe(entity) + " has no " + name);
}

void Database::throw_missing(const ResourceType& type) const {
    const Resource* const known = find(type);
    throw Error("the world has no resource " + (known ? known->name : std::string(type.name)));
}

void Database::throw_dead(Entity entity, const Component& component) const {
    throw Error("cannot give " + component.name + " to " + describe(entity) + ": it is not alive");
}

} // namespace orrery::detail
