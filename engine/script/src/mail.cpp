#include "mail.hpp"

#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <format>

namespace orrery::scripting {
namespace {

void check_name(std::string_view name) {
    const auto fits = [](char c) {
        return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    if (name.empty() || !std::ranges::all_of(name, fits))
        throw Error(std::format("name: expected letters, digits and _, as on_NAME is a function; found {}",
                                reflect::quote(name)));
}

} // namespace

void Mail::subscribe(Entity entity, std::string_view name, bool subscribed) {
    check_name(name);
    const Script* const script = world_.try_get<const Script>(entity);
    if (!script) throw Error(world_.describe(entity) + " has no script");
    if (std::ranges::contains(script->subscriptions, name) == subscribed) return;
    std::vector<std::string>& names = world_.get<Script>(entity).subscriptions;
    if (subscribed)
        names.emplace_back(name);
    else
        std::erase(names, name);
    invalidate();
}

void Mail::send(ScriptEvent event) {
    check_name(event.name);
    if (const std::uint64_t frame = world_.time().frame; std::exchange(frame_, frame) != frame) sent_ = 0;
    if (++sent_ > most_in_a_frame) throw Error(std::format("scripts may send {} events in a frame", most_in_a_frame));
    world_.publish(std::move(event));
}

std::vector<Entity> Mail::subscribers(std::string_view name) {
    if (!std::exchange(current_, true)) {
        index_.clear();
        for (const auto [entity, script] : world_.query<Entity, const Script>())
            for (const std::string& each : script.subscriptions) index_[each].push_back(entity);
        for (auto& [key, entities] : index_) std::ranges::sort(entities);
    }
    const auto found = index_.find(name);
    return found == index_.end() ? std::vector<Entity>() : found->second;
}

} // namespace orrery::scripting
