// Random sequences of edits, from fixed seeds.
#include "document/preview.hpp"
#include "document/source_file.hpp"
#include "editing/project_edits.hpp"
#include "opened.hpp"

#include <orrery/reflect/encoder.hpp>

#include <random>

namespace orrery::editor {
namespace {

class Undo : public Opened { // NOLINT(bugprone-random-generator-seed): each sequence seeds it
protected:
    std::size_t below(std::size_t count) { return random() % count; }
    Handle any() {
        const std::vector<NodeId>& order = document().contents().order;
        if (order.empty() || below(8) == 0) return {};
        const Handle picked{order[order.size() - 1 - below(std::min<std::size_t>(order.size(), 30))]};
        return below(3) == 0 && context->entity_of({picked.node, 1}) ? Handle{picked.node, 1} : picked;
    }

    void edit_at_random() {
        constexpr const char* keys[] = {"transform", "velocity", "tags", "follow_target", "Fuel"};
        constexpr const char* names[] = {"Boat", "Flag", "", "\"é\" // %s ##"};
        context->selection().clear();
        for (std::size_t i = below(2); i < 2; ++i) context->selection().add(any());
        const Handle one = any(), other = any();
        const auto number = static_cast<float>(below(100)) / 4;
        // Many are refused, which must change nothing.
        switch (below(18)) {
        case 0: create_entity(*context, names[below(4)], Value::Members{{"transform", Value::object()}}, one); break;
        case 1: rename(*context, one, names[below(4)]); break;
        case 2: delete_selection(*context); break;
        case 3: duplicate_selection(*context); break;
        case 4:
        case 5: reparent_selection(*context, one, other); break;
        case 6: paste(*context, copy_selection(*context), one); break;
        case 7:
        case 8: std::ignore = add_component(*context, one, keys[below(5)]); break;
        case 9: std::ignore = remove_component(*context, one, keys[below(5)]); break;
        case 10: set_transform(*context, one, {.position = {number, 1, 0}}); break;
        case 11: std::ignore = edit_component(*context, one, "tags", {{}, "new", ValueEdit::Action::Append}); break;
        case 12: std::ignore = edit_component(*context, one, "tags", {{0}, {}, ValueEdit::Action::Erase}); break;
        case 13:
            std::ignore = edit_component(*context, one, "follow_target", {{"target"}, reference_to(*context, other)});
            break;
        case 14: std::ignore = edit_component(*context, one, "velocity", {{"x"}, number}); break;
        case 15: create_from_asset(*context, "kite.prefab", {number, 0, 0}, one); break;
        case 16: std::ignore = edit_project(*context, {{"settings", "width"}, 1 + below(999)}); break;
        default: below(4) == 0 ? void(std::ignore = add_field(*context, 0)) : undo(*context);
        }
        context->update();
    }

    std::string bytes() { return document().draft().scene_bytes() + document().draft().project_bytes(); }

    /// Each node's name, parent and components in a world, without ids.
    std::string described(const Instance& instance) {
        const World& shown = instance.app().world();
        std::string text = std::to_string(shown.size());
        const std::vector<NodeId>& order = document().contents().order;
        for (const NodeId node : std::span(order).last(std::min<std::size_t>(order.size(), 100))) {
            const Entity entity = instance.entity_of({node});
            text += std::format("\n{} in {}", shown.name(entity),
                                std::to_underlying(instance.handle_of(shown.parent(entity)).node));
            for (const char* key : {"transform", "velocity", "tags", "Fuel"})
                if (const ComponentEntry* entry = instance.app().catalog().find(key);
                    shown.read_by_id(entity, entry->id))
                    text += to_json(reflect::Encoder().write(*entry->type, shown.read_by_id(entity, entry->id)), 0);
        }
        return text;
    }

    void check_sequence(const std::string& original, const std::string& name, unsigned seed, int edits) {
        SCOPED_TRACE(std::format("{}, seed {}", name, seed));
        random.seed(seed);
        folder.write("project.json", R"({"component_definitions": [{"name": "Fuel", "fields": []}]})");
        folder.write("kite.prefab", R"({"components": {"velocity": {"x": 1}}, "children": [{"name": "Tail"}]})");
        file = name;
        context.emplace(builtins, folder.write(name, original));
        const std::string first = bytes();
        ASSERT_THAT(first, testing::StartsWith(original));
        for (int i = 0; i < edits; ++i) edit_at_random();
        const std::string last = bytes();

        Instance fresh(document(), builtins);
        ASSERT_TRUE(fresh.load(document())) << fresh.problems().back().text << '\n' << last;
        ASSERT_EQ(described(context->preview().instance()), described(fresh));
        ASSERT_TRUE(context->save());
        ASSERT_EQ(folder.read(name) + folder.read("project.json"), last);
        ASSERT_EQ(load_errors(), "") << last;

        int steps = 0;
        for (; !document().undo_label().empty(); ++steps) undo(*context);
        ASSERT_EQ(bytes(), first);
        context->update();
        Instance restored(document(), builtins);
        ASSERT_TRUE(restored.load(document()));
        ASSERT_EQ(described(context->preview().instance()), described(restored));
        for (int i = 0; i < steps; ++i) redo(*context);
        ASSERT_EQ(bytes(), last);
        ASSERT_FALSE(document().modified());
        steps_taken += steps;
    }

    std::mt19937 random;
    int steps_taken = 0;
};

constexpr std::string_view mixed_entities = R"(
  // first
  {"name": "Boat", "extra": 1.50, "components": {"transform": {"position": [1, 2]}, "tags": ["a" /* b */, "c",]}},
  {"name": "Flag" , "parent": "Boat", "components": {"follow_target": {"target": "Kite"}, "odd": null}} // second
  ,{"parent_index": 1, "components": {"velocity": {"x": 1e1}, "joint": {"target_entity": {"index": 0}}}},
  {"name": "Kite", "components": {"prefab_instance": {"prefab_id": "kite", "overrides": {"Tail.follow_target.target": "Flag"}}}}
]})";

TEST_F(Undo, AnySequenceOfEditsOfASceneLoadsAndIsUndoneToTheByte) {
    for (unsigned seed = 0; seed < 40; ++seed)
        ASSERT_NO_FATAL_FAILURE(
            check_sequence("{\"entities\": [" + std::string(mixed_entities), "main.scene", seed, 40));
    EXPECT_GT(steps_taken, 400);
}

TEST_F(Undo, TheSameHoldsForAPrefab) {
    const std::string prefab = R"({"version": 2, "name": "Boat", "children": [ // all
      {"name": "Flag", "components": {"follow_target": {"target": {"index": 2}}}, "children": [{}]}], "components": {}})";
    for (unsigned seed = 0; seed < 20; ++seed) ASSERT_NO_FATAL_FAILURE(check_sequence(prefab, "boat.prefab", seed, 40));
    EXPECT_GT(steps_taken, 200);
}

TEST_F(Undo, TheSameHoldsForASceneTooLargeToLoadAgainAfterEachEdit) {
    std::string scene = "{\"entities\": [{}, {}";
    for (std::size_t i = 0; i < Preview::reloaded_up_to + 100; ++i) scene += ", {}";
    scene += ',' + std::string(mixed_entities);
    for (unsigned seed = 0; seed < 8; ++seed) ASSERT_NO_FATAL_FAILURE(check_sequence(scene, "main.scene", seed, 60));
    EXPECT_GT(steps_taken, 100);
}

} // namespace
} // namespace orrery::editor
