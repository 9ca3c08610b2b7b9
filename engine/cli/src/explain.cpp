#include "commands.hpp"

#include <orrery/app/run_control.hpp>
#include <orrery/ecs/frame_observer.hpp>
#include <orrery/reflect/parse_number.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/explanation.hpp>
#include <orrery/scene/player_data.hpp>

#include <algorithm>
#include <format>
#include <set>
#include <sstream>
#include <utility>

namespace orrery::cli {
namespace {

constexpr std::size_t most_namesakes_shown = 20;
/// Names are kept only to suggest one.
constexpr std::size_t most_names_kept = 100'000;

/// Keeps what the game saves out of the player's file, or asking twice could get two answers.
class SavesKeptInMemory final : FrameObserver {
public:
    explicit SavesKeptInMemory(App& app) : FrameObserver(app.world()), app_(app) {}

private:
    // Only a game that is loaded knows its file.
    void before_frame(double& /*dt*/) override {
        if (std::exchange(app_.world().resource<RunControl>().replaying, true)) return;
        PlayerData& data = PlayerData::of(app_);
        data.show(data.values());
    }

    App& app_;
};

/// Null unless the text is a number.
Entity entity_with_id(std::string_view text) {
    return Entity::from_bits(reflect::parse_number<std::uint64_t>(text).value_or(0));
}

std::string namesakes_text(const orrery::History& history, std::span<const Entity> entities) {
    std::string text;
    for (const Entity entity : entities.first(std::min(entities.size(), most_namesakes_shown))) {
        const EntityHistory life = history.of_entity(entity).value_or(EntityHistory{});
        text += std::format("  {:<12}spawned {}{}\n", entity.bits(), orrery::explain(life.spawned),
                            life.despawned ? "; despawned " + orrery::explain(*life.despawned) : "");
    }
    if (entities.size() > most_namesakes_shown)
        text += std::format("  and {} more\n", entities.size() - most_namesakes_shown);
    return text;
}

EntityHistory chosen_entity(const orrery::History& history, const std::string& wanted,
                            const std::set<std::string, std::less<>>& names, const Console& console) {
    const std::vector<Entity> named = history.find(wanted);
    if (named.size() > 1) {
        console.err << "Entities called " << reflect::quote(wanted) << ":\n" << namesakes_text(history, named);
        throw UsageError(std::format("--entity: {} entities are called {}; give the id of one, such as --entity {}",
                                     named.size(), reflect::quote(wanted), named.front().bits()));
    }
    const Entity entity = named.empty() ? entity_with_id(wanted) : named.front();
    if (std::optional<EntityHistory> life = history.of_entity(entity)) return *std::move(life);
    if (entity) throw UsageError("--entity: no entity has had the name or the id " + wanted);
    if (names.contains(wanted))
        throw UsageError("--entity: none is called " + reflect::quote(wanted) +
                         " any more; give its new name or its id");
    throw UsageError("--entity: no entity has been called " + reflect::quote(wanted) +
                     reflect::suggestion(wanted, std::vector<std::string_view>(names.begin(), names.end())));
}

std::string chosen_component(App& app, const std::string& wanted) {
    if (const ComponentEntry* const entry = app.catalog().find(wanted)) return entry->key;
    std::vector<std::string_view> known{"name", "parent"};
    if (std::ranges::contains(known, wanted) || app.world().find_component(wanted) != ComponentId::None)
        return std::string(component_key(wanted));
    for (const ComponentEntry& entry : app.catalog().components()) known.push_back(entry.key);
    throw UsageError("--component: there is no component " + reflect::quote(wanted) +
                     reflect::suggestion(wanted, known));
}

SystemHistory chosen_system(const orrery::History& history, const std::string& wanted) {
    try {
        return history.of_system(wanted);
    } catch (const Error& error) {
        throw UsageError(std::string("--system: ") + error.what());
    }
}

} // namespace

int explain(App& app, RunOptions options, const Question& question, const Console& console) {
    if (question.entity.empty() && question.system.empty())
        throw UsageError("say what to explain: --entity NAME, --system NAME or both");
    if (!options.frames && options.replay.empty())
        throw UsageError("--frames is required: say how many frames to run first");

    std::set<std::string, std::less<>> names;
    const auto watch = [&, id = entity_with_id(question.entity)](Entity entity, std::string_view name) {
        if (question.entity.empty()) return false;
        if (!name.empty() && names.size() < most_names_kept) names.emplace(name);
        return entity == id || name == question.entity;
    };
    const orrery::History history(app, {.watch = watch, .systems = {question.system}});

    std::optional<SavesKeptInMemory> unsaved;
    if (options.replay.empty()) unsaved.emplace(app); // a replay does the same
    options.headless = true;
    std::ostringstream summary;
    const int status = run(app, nullptr, options, {summary, console.err});
    // A frame that failed is well worth explaining, but a game that did not load is not.
    if (status != exit_done && app.world().time().frame == 0) return status;

    std::vector<std::string> parts;
    if (!question.entity.empty()) {
        const EntityHistory entity = chosen_entity(history, question.entity, names, console);
        if (!question.component.empty())
            parts.push_back(orrery::explain(entity, chosen_component(app, question.component)));
        else if (question.system.empty())
            parts.push_back(orrery::explain(entity));
        if (!question.system.empty())
            parts.push_back(
                orrery::explain(history.reach(chosen_system(history, question.system).info.name, entity.entity)));
    }
    if (!question.system.empty()) parts.push_back(orrery::explain(chosen_system(history, question.system)));
    for (const std::string& part : parts) console.out << (&part == parts.data() ? "" : "\n") << part;
    return status;
}

} // namespace orrery::cli
