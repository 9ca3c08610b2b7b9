#include <orrery/app/app.hpp>
#include <orrery/app/saved_state.hpp>

#include <algorithm>

namespace orrery {

SavedState& SavedState::of(App& app) {
    return app.world().resource<SavedState>();
}

const SavedState& SavedState::of(const App& app) {
    return app.world().resource<SavedState>();
}

void SavedState::add(Entry entry) {
    if (entry.key.empty()) throw Error("saved state needs a key");
    const auto present = std::ranges::find(entries_, entry.key, &Entry::key);
    if (present == entries_.end())
        entries_.push_back(std::move(entry));
    else
        *present = std::move(entry);
}

bool SavedState::is_whole() const {
    return std::ranges::none_of(unsaved_, [](const auto& present) { return present(); });
}

void SavedState::refresh(Restored from) const {
    for (const auto& refresher : refreshers_) refresher(from);
}

} // namespace orrery
