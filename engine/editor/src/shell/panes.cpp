#include "shell/panes.hpp"

#include "context.hpp"
#include "debug/last_writer_menu.hpp"
#include "debug/pipeline_pane.hpp"
#include "debug/play_controls.hpp"
#include "debug/query_pane.hpp"
#include "debug/stepper_pane.hpp"
#include "editing/asset_watch.hpp"
#include "panes/assets_pane.hpp"
#include "panes/console_pane.hpp"
#include "panes/inspector_pane.hpp"
#include "panes/project_settings_pane.hpp"
#include "panes/scene_tree_pane.hpp"
#include "widgets/widgets.hpp"

namespace orrery::editor {

struct Panes::All {
    SceneTreePane scene;
    AssetsPane assets;
    ProjectSettingsPane project;
    InspectorPane inspector;
    ConsolePane console;
    PipelinePane pipeline;
    StepperPane stepper;
    QueryPane query;
    PlayControls controls;
    AssetWatch asset_watch;
};

Panes::Panes(Context& context) : context_(context), all_(std::make_unique<All>()) {
    context.field_menu = [&context](const FieldPlace& field) { last_writer_menu(context, field); };
}

Panes::~Panes() = default;

void Panes::update() {
    all_->controls.update(context_);
    // Reading the assets again makes a new world, which would end a drag and outdate a menu.
    if (context_.has_game() || ImGui::IsAnyMouseDown() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    if (!all_->asset_watch.changed(context_.document())) return;
    context_.refresh();
    keep_drawing();
}

void Panes::draw(Pane pane) {
    switch (pane) {
    case Pane::Scene: return all_->scene.draw(context_);
    case Pane::Assets: return all_->assets.draw(context_);
    case Pane::Project: return all_->project.draw(context_);
    case Pane::Inspector: return all_->inspector.draw(context_);
    case Pane::Console: return all_->console.draw(context_);
    case Pane::Pipeline: return all_->pipeline.draw(context_);
    case Pane::Stepper: return all_->stepper.draw(context_);
    case Pane::Query: return all_->query.draw(context_);
    case Pane::Viewport: return;
    }
}

void Panes::draw_play_menu() {
    all_->controls.draw_menu(context_);
}

void Panes::draw_play_controls() {
    all_->controls.draw(context_);
}

} // namespace orrery::editor
