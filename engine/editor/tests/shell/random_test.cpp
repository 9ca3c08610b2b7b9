// A user who clicks, drags and types at random. ORRERY_SEEDS=N tries more of them.
#include "desk.hpp"

#include <random>
#include <ranges>

namespace orrery::editor {
namespace {

class AtRandom : public Desk {
protected:
    std::size_t below(std::size_t count) { return random() % count; }
    const auto& any_of(const auto& all) { return *std::next(std::begin(all), static_cast<int>(below(std::size(all)))); }

    /// First a kind of widget, so that the many fields do not crowd out the few rows.
    Vec2 any_place() {
        std::map<std::string, std::vector<Area>> kinds;
        for (const auto& [name, area] : marks)
            if (name != "menubar/File" && name != "toolbar/save" && !name.starts_with("asset/main"))
                kinds[name.substr(0, name.find('/'))].push_back(area);
        const char* const in_popup = any_of(std::array{"menu", "add", "choice", "json", "field"});
        const Area area = any_of(kinds.contains(in_popup) ? kinds[in_popup] : any_of(kinds).second);
        return area.min + area.size() * Vec2(1 + below(9), 1 + below(9)) / 10.F;
    }

    void any_keys() {
        static constexpr ImGuiKey alone[] = {ImGuiKey_Delete, ImGuiKey_Enter,    ImGuiKey_Escape, ImGuiKey_Tab,
                                             ImGuiKey_F2,     ImGuiKey_F5,       ImGuiKey_F7,     ImGuiKey_F8,
                                             ImGuiKey_F8,     ImGuiKey_F8,       ImGuiKey_F9,     ImGuiKey_F11,
                                             ImGuiKey_E,      ImGuiKey_DownArrow};
        static constexpr ImGuiKey with_ctrl[] = {ImGuiKey_Z, ImGuiKey_Y, ImGuiKey_D, ImGuiKey_X,
                                                 ImGuiKey_C, ImGuiKey_V, ImGuiKey_A, ImGuiKey_R};
        if (below(3) == 0)
            press(any_of(with_ctrl), ImGuiMod_Ctrl);
        else
            press(any_of(alone));
    }

    void act() {
        static constexpr const char* texts[] = {"0",    "-1",   "1e30",  "nan", "0.2",
                                                "%s%n", "a##b", "\"é\\", "Low", "body"};
        const std::size_t what = below(12);
        if (marks.contains("dialog/Cancel")) {
            click("dialog/Cancel");
        } else if (ImGui::GetIO().WantTextInput && what < 9) {
            type(any_of(texts));
            if (what < 6) press(ImGuiKey_Enter);
        } else if (what < 7) {
            click(any_place(), what == 0 ? ImGuiMouseButton_Right : ImGuiMouseButton_Left);
        } else if (what < 10) {
            move_to(any_place());
            button(true);
            move_to(any_place());
            if (what == 9) any_keys();
            button(false);
        } else {
            any_keys();
        }
    }

    std::mt19937 random{0}; // NOLINT(bugprone-random-generator-seed): a failure must repeat
};

TEST_F(AtRandom, NoPaneFailsAndUndoingItAllGivesTheFilesBack) {
    ImGui::GetIO().ConfigDragClickToInputText = true;
    const std::string project = R"({"component_definitions": [{"name": "Fuel", "fields": [
        {"name": "litres", "field_type": "Float"}]}]})";
    const std::string scene = R"({"version": 2, "entities": [)" + std::string(two_squares) + R"(,
        {"name": "Crate", "parent": "Low", "components": {"transform": {}, "rigid_body": {}, "collider": {}, "Fuel": {}}},
        {"name": "Box", "components": {"transform": {}, "mesh_3d": {}, "velocity": {"x": 1}}},
        {"components": {"prefab_instance": {"prefab_id": "lamp"}}}]})";
    folder.write("project.json", project);
    folder.write("lamp.prefab", R"({"name": "Lamp", "components": {"transform": {}},
        "children": [{"name": "Bulb", "components": {"transform": {}, "point_light": {}}}]})");
    const char* const asked = std::getenv("ORRERY_SEEDS");
    for (unsigned long seed = 0; seed < (asked ? std::stoul(asked) : 1); ++seed) {
        SCOPED_TRACE(seed);
        random.seed(seed);
        preferences = {};
        open_file(folder.write("main.scene", scene));
        for (int step = 0; step < 150; ++step) {
            act();
            ASSERT_FALSE(marks.contains("pane/failed")) << step;
            ASSERT_FALSE(HasFailure()) << step;
        }
        Document& document = context->document();
        if (document.file().filename() == "main.scene") {
            while (!document.undo_label().empty() || document.in_step()) document.undo();
            EXPECT_EQ(document.draft().scene_bytes(), scene);
            EXPECT_EQ(document.draft().project_bytes(), project);
        }
        context->abandon();
        ImGui::ClearActiveID();
        ImGui::GetCurrentContext()->OpenPopupStack.clear();
    }
}

} // namespace
} // namespace orrery::editor
