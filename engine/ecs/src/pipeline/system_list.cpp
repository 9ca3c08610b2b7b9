#include "pipeline/system_list.hpp"

#include <orrery/ecs/error.hpp>

#include <algorithm>
#include <set>

namespace orrery::detail {

System& SystemList::add(std::string_view name, SystemFunction function) {
    if (name.empty()) throw Error("a system needs a name");
    if (find(name)) throw Error("there is already a system named '" + std::string(name) + "'");
    entries_.push_back({std::make_unique<System>(std::string(name), std::move(function), *this), std::string(name)});
    System& system = *entries_.back().system;
    by_name_.emplace(name, &system);
    system.serial = ++revision_;
    return system;
}

void SystemList::add_flush(Phase phase) {
    entries_.push_back({nullptr, {}, {.phase = phase}});
    ++revision_;
}

void SystemList::remove(System& system) {
    system.removed = true;
    system.enabled = false;
    by_name_.erase(system.name());
    ++revision_;
}

void SystemList::sweep() {
    std::set<std::string> anchors;
    for (Entry& entry : entries_) {
        if (entry.system && entry.system->removed) {
            entry.last_options = entry.system->options();
            entry.system.reset();
        }
        anchors.insert(entry.options().anchor);
    }
    std::erase_if(entries_, [&](const Entry& entry) {
        return !entry.system && !entry.name.empty() && (!anchors.contains(entry.name) || find(entry.name));
    });
}

System* SystemList::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

System* SystemList::find(std::uint64_t serial) const {
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry)
        if (entry->live() && entry->system->serial == serial) return entry->system.get();
    return nullptr;
}

std::vector<System*> SystemList::systems() const {
    std::vector<System*> all;
    for (const Entry& entry : entries_)
        if (entry.live()) all.push_back(entry.system.get());
    return all;
}

std::vector<Placed> SystemList::order() const {
    std::map<std::string_view, std::size_t> by_name; // the newest of a name is the live one, if any is
    for (std::size_t i = 0; i < entries_.size(); ++i) by_name[entries_[i].name] = i;

    const auto describe = [](const Entry& entry) {
        const SystemOptions& options = entry.options();
        return "system '" + entry.name + "' asks to run " + (options.after_anchor ? "after '" : "before '") +
               options.anchor + "'";
    };
    std::vector<std::vector<std::size_t>> beside(entries_.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        if (entry.options().anchor.empty()) continue;
        const auto anchor = by_name.find(entry.options().anchor);
        if (anchor != by_name.end() && !entries_[anchor->second].options().manual)
            beside[anchor->second].push_back(i);
        else if (entry.live())
            throw Error(describe(entry) + (anchor == by_name.end() ? ", which does not exist" : ", which is manual"));
    }

    std::vector<Placed> order;
    std::vector<bool> placed(entries_.size());
    const auto place = [&](const auto& self, std::size_t i, Phase phase) -> void {
        const Entry& entry = entries_[i];
        placed[i] = true;
        if (entry.live() && entry.options().names_phase && entry.options().phase != phase)
            throw Error(describe(entry) + ", which is in another phase than the one that it names");
        for (const std::size_t other : beside[i])
            if (!entries_[other].options().after_anchor) self(self, other, phase);
        if (entry.live() || entry.name.empty()) order.push_back({entry.system.get(), phase});
        for (const std::size_t other : beside[i])
            if (entries_[other].options().after_anchor) self(self, other, phase);
    };
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const SystemOptions& options = entries_[i].options();
        if (options.anchor.empty() && !options.manual) place(place, i, options.phase);
    }

    std::string stranded;
    for (std::size_t i = 0; i < entries_.size(); ++i)
        if (!placed[i] && entries_[i].live() && !entries_[i].options().manual)
            stranded += (stranded.empty() ? "" : ", and ") + describe(entries_[i]);
    if (!stranded.empty()) throw Error(stranded + ": none of these leads to a system with a place of its own");
    return order;
}

} // namespace orrery::detail
