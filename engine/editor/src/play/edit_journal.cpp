#include "play/edit_journal.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/saved_state.hpp>

namespace orrery::editor {

EditJournal::EditJournal(App& app) : FrameObserver(app.world()), app_(app) {
    SavedState::of(app).after_restore([this](Restored) { made_ = 0; });
}

void EditJournal::make(std::function<void(App&)> change) {
    catch_up();
    forget_later();
    // Kept even if it throws, as it may have done a part of its work.
    auto& changes = by_frame_[app_.world().time().frame];
    changes.push_back(std::move(change));
    made_ = changes.size();
    changes.back()(app_);
}

bool EditJournal::catch_up() {
    const auto found = by_frame_.find(app_.world().time().frame);
    if (found == by_frame_.end() || made_ >= found->second.size()) return false;
    while (made_ < found->second.size()) {
        try {
            found->second[made_++](app_);
        } catch (...) { // NOLINT(bugprone-empty-catch): it was reported the first time
        }
    }
    return true;
}

void EditJournal::forget_later() {
    by_frame_.erase(by_frame_.upper_bound(app_.world().time().frame), by_frame_.end());
}

void EditJournal::before_frame(double& /*dt*/) {
    catch_up();
}

void EditJournal::after_frame(bool /*succeeded*/) {
    made_ = 0;
}

} // namespace orrery::editor
