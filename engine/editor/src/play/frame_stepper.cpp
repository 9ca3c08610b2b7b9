#include "play/frame_stepper.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/replay/explanation.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::editor {
namespace {

std::vector<ComponentView> views_of(const App& app, std::span<const std::string> names) {
    std::vector<ComponentView> views;
    for (const std::string& name : names)
        if (auto view = ComponentView::find(app, name)) views.push_back(std::move(*view));
    return views;
}

std::string table_title(const App& app, const TableCall& call) {
    std::string title;
    for (const ComponentId id : call.components) title += (title.empty() ? "" : ", ") + ComponentView::of(app, id).key;
    return '[' + title + ']';
}

std::string turn_summary(World& world, const ProbeStep& step, const Turn& turn) {
    if (step.kind == ProbeStep::Kind::Commands && turn.outcome == Turn::Outcome::Ran) return "applied";
    const bool timed = turn.outcome == Turn::Outcome::Interval || turn.outcome == Turn::Outcome::EveryNth;
    const std::string text =
        explain(turn, timed ? world.inspect(step.entity) : SystemInfo{.phase = std::string(step.phase)});
    return text.starts_with("was ") ? text.substr(4) : text;
}

} // namespace

FrameStepper::FrameStepper(App& app, StepReport& report, StepGoal goal, Halt halt)
    : FrameProbe(app.world()), app_(app), world_(app.world()), report_(report), halt_(std::move(halt)) {
    aim(goal);
}

void FrameStepper::aim(StepGoal goal) {
    goal_ = goal;
    report_.sheets.clear();
    report_.waiting.clear();
    report_.compared = false;
    if (goal_ == StepGoal(Stride::Frame)) before_frame_.emplace(world_, ComponentView::all(app_));
}

bool FrameStepper::is_turn(const ProbeStep& step) const {
    return open_steps().size() == 2 && (step.kind == ProbeStep::Kind::System || step.kind == ProbeStep::Kind::Commands);
}

bool FrameStepper::aims_at_turn() const {
    if (const auto* const stride = std::get_if<Stride>(&goal_)) return *stride != Stride::Frame && !record().skipped();
    if (const auto* const system = std::get_if<Entity>(&goal_)) return !record().commands && system_ == *system;
    const auto* const moment = std::get_if<Moment>(&goal_);
    return moment && moment->turn == turns_ - 1;
}

bool FrameStepper::aims_at_call() const {
    const auto* const moment = std::get_if<Moment>(&goal_);
    return moment ? aims_at_turn() && moment->call == record().calls : goal_ == StepGoal(Stride::Call);
}

void FrameStepper::open_turn(const ProbeStep& step) {
    if (++turns_ > report_.turns.size()) report_.turns.emplace_back();
    record() = {std::string(step.name), std::string(step.phase), step.kind == ProbeStep::Kind::Commands};
    system_ = step.entity;
    halted_at_last_call_ = false;
    used_.clear();
}

void FrameStepper::begin(const ProbeStep& step) {
    if (!is_turn(step)) return;
    open_turn(step);
    if (!aims_at_turn()) return;
    if (record().commands || !step.entity) return void(before_turn_.emplace(world_, ComponentView::all(app_)));
    const SystemInfo system = world_.inspect(step.entity);
    if (!system.enabled || goal_ == StepGoal(Stride::Call)) return;
    before_turn_.emplace(world_, system.form == SystemForm::WholeWorld ? ComponentView::all(app_)
                                                                       : views_of(app_, system.writes));
}

void FrameStepper::left_out(const ProbeStep& step, const Turn& turn) {
    open_turn(step);
    close_turn(step, turn);
}

void FrameStepper::before_call(const ProbeStep& step, const TableCall& call) {
    if (!is_turn(step) || !aims_at_turn()) return;
    if (const auto* const moment = std::get_if<Moment>(&goal_); moment && moment->call && !aims_at_call()) return;
    if (used_.empty() && step.entity) {
        const SystemInfo system = world_.inspect(step.entity);
        used_ = views_of(app_, system.writes);
        used_.append_range(views_of(app_, system.reads));
    }
    call_ = OpenCall{table_title(app_, call), {call.entities.begin(), call.entities.end()}};
    for (const ComponentView& component : used_)
        call_->before.emplace_back(component, ValueCopies(world_, component, call.entities));
}

void FrameStepper::after_call(const ProbeStep& step, const TableCall& call) {
    if (!is_turn(step)) return;
    close_call();
    const bool halts = aims_at_call();
    const std::size_t number = record().calls++;
    if (!halts) return;
    halted_at_last_call_ = call.last;
    before_turn_.reset(); // the next step is not to show this one's changes
    halt(number, true);
}

void FrameStepper::close_call() {
    if (!call_) return;
    OpenCall call = *std::exchange(call_, std::nullopt);
    std::vector<ValueSheet::Part> parts;
    parts.reserve(call.before.size());
    for (auto& [component, before] : call.before)
        parts.push_back({component, std::move(before), {world_, component, call.entities}});
    report_.sheets.emplace_back(world_, std::move(call.entities), std::move(parts), ValueSheet::Fields::All).title =
        std::move(call.table);
    report_.sheets.back().call = record().calls;
}

void FrameStepper::end(const ProbeStep& step, const Turn& turn) noexcept {
    try {
        if (step.kind == ProbeStep::Kind::Frame) close_frame();
        if (is_turn(step)) close_turn(step, turn);
    } catch (...) {
        log::error("the stepper could not copy what {} changed: {}", step.name, message_of(std::current_exception()));
    }
}

void FrameStepper::close_turn(const ProbeStep& step, const Turn& turn) {
    record().outcome = turn;
    record().summary = turn_summary(world_, step, turn);
    close_call(); // one that threw
    const std::optional<WorldCopy> before = std::exchange(before_turn_, std::nullopt);
    if (halted_at_last_call_ || !aims_at_turn()) return;
    if (before && !record().skipped()) {
        // A system may write other entities than its rows, through a query or a sub-world.
        std::vector<Entity> called;
        for (const ValueSheet& sheet : report_.sheets) called.append_range(sheet.entities());
        std::ranges::sort(called);
        report_.sheets.append_range(before->changes(world_, called) | std::views::as_rvalue);
    }
    const auto shows_change = [](const ValueSheet& sheet) { return !sheet.call || !sheet.changed_rows().empty(); };
    const bool dull = goal_ == StepGoal(Stride::Call)
                          ? !record().commands
                          : goal_ == StepGoal(Stride::Change) && std::ranges::none_of(report_.sheets, shows_change);
    if (dull && turn.outcome != Turn::Outcome::Threw) return report_.sheets.clear();
    halt(std::nullopt, before || !report_.sheets.empty());
}

void FrameStepper::close_frame() {
    report_.turns.resize(turns_);
    if (!before_frame_) return;
    report_.sheets = before_frame_->changes(world_);
    report_.compared = true;
}

void FrameStepper::halt(std::optional<std::size_t> call, bool compared) {
    goal_ = {};
    report_.compared = compared;
    report_.waiting = queued_commands(world_);
    halt_({world_.time().frame, turns_ - 1, call});
}

} // namespace orrery::editor
