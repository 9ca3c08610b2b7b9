// What snapshots hold of the scripts: all but their variables.
#include "runner.hpp"

#include <orrery/app/saved_state.hpp>

#include <algorithm>

namespace orrery::scripting {

struct Runner::Saved {
    /// A callback for a script that has yet to start.
    struct Call {
        Entity entity;
        std::string callback;
        reflect::Value::List arguments;
    };

    /// Whether it had readers of events, which then get their places back.
    bool listening = false;
    std::vector<Call> waiting;
};

void Runner::join_snapshots() {
    SavedState& state = SavedState::of(app_);
    state.add<Saved>("scripts", [this](Saved& saved) { save(saved); }, [this](const Saved& saved) { restore(saved); });
    state.cannot_save([this] { return has_run_; });
}

void Runner::save(Saved& saved) const {
    saved = {.listening = events_.has_value()};
    if (!any_new_) return;
    for (const Actor& actor : actors_)
        for (const auto& [callback, arguments] : actor.details->waiting)
            saved.waiting.push_back({actor.entity, callback->text, arguments});
}

void Runner::restore(const Saved& saved) {
    gateway_.forget_changes();
    actors_.clear();
    tracked_.apply();
    for (const auto [entity, script] : tracked_.all()) enrol(entity, script);
    std::ranges::sort(actors_, {}, &Actor::entity);
    any_new_ = !actors_.empty();
    listen(saved.listening);
    for (const auto& [entity, callback, arguments] : saved.waiting)
        if (Actor* const actor = find(entity); actor && arguments.size() <= max_arguments)
            actor->details->waiting.push_back({&callback_name(callback), arguments});
    library_.start_afresh();
    mail_.invalidate();
    mail_.forget_sent();
    faults_.clear();
    has_run_ = false;
}

} // namespace orrery::scripting
