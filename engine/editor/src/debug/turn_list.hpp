#pragma once

#include "play/moment.hpp"

namespace orrery::editor {

class PlaySession;
struct StepReport;

/// The turns of the frame that is being stepped, with why any was skipped. A click goes back or on to one.
class TurnList {
public:
    void draw(PlaySession& play, const StepReport& report, const Moment& at);

private:
    Moment shown_at_;
    bool with_skipped_ = true;
};

} // namespace orrery::editor
