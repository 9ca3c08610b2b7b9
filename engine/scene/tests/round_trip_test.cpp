// What happens between a load and a save, and must show in the file.
#include "game.hpp"
#include "scratch.hpp"

#include <cmath>

using namespace orrery;
using reflect::Value;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

namespace {

struct Item {
    int n = 0;
};
struct Sack {
    std::vector<Item> items;
};
struct OwnSack {
    std::vector<Item> items;
    reflect::UnknownKeys kept;
    static void describe(reflect::Describe<OwnSack>& type) { type.field(&OwnSack::kept).keeps_unknown_keys(); }
};
struct Node {
    std::vector<Node> kids;
    Value any;
};
struct Even {
    int n = 0;
    static void describe(reflect::Describe<Even>& type) {
        type.field(&Even::n).formerly("a").formerly("b");
        type.load([](Even& even, const Value& value, reflect::Decoder& decoder) {
            decoder.read_fields(reflect::type_of<Even>(), &even, value);
            if (even.n % 2 != 0) decoder.error(value, "expected an even number");
        });
    }
};

/// The items as they are saved after an edit, and then a `!` for each warning.
template <class T>
std::string after(const char* items, void (*edit)(std::vector<Item>&)) {
    Game game;
    game.app.component<T>("sack");
    const LoadResult loaded =
        game.load(std::string(R"({"entities": [{"components": {"sack": {"items": )") + items + "}}}]}");
    edit(game.world.get<T>(loaded.entities.at(0)).items);
    const SaveResult saved = save_scene(game.app);
    const Value sack = parse(saved.text)["entities"].items()[0]["components"]["sack"];
    std::string text;
    for (const Value& item : sack["items"].items())
        text += summary(item["n"]) + (item.find("note") ? item["note"].string() : "") + " ";
    return text.append(saved.diagnostics.size(), '!');
}

const char* const family =
    R"({"entities": [{"name": "P"}, {"name": "C", "parent": "P", "components": {"patrol": {"leader": "C"}}}]})";

} // namespace

TEST(KeptKeys, FollowTheirListItemOrAreDroppedWithAWarning) {
    for (const auto saved : {after<Sack>, after<OwnSack>}) {
        const char* const two = R"([{"n": 1, "note": "a"}, {"n": 2, "note": "b"}])";
        EXPECT_EQ(saved(two, [](auto& items) { items.erase(items.begin()); }), "2b !");
        EXPECT_EQ(saved(two, [](auto& items) { items.insert(items.begin(), Item{0}); }), "0 1a 2b ");
        EXPECT_EQ(saved(two, [](auto& items) { std::swap(items[0], items[1]); }), "2b 1a ");
        EXPECT_EQ(saved(two, [](auto& items) { items[0].n = 5; }), "5a 2b ");
        EXPECT_EQ(saved(two, [](auto& items) { items = {{2}, {3}}; }), "2b 3 !");
        EXPECT_EQ(saved(R"([{"note": "a"}, {"note": "b"}])", [](auto& items) { items.pop_back(); }), "0 !!");
    }
}

TEST(KeptKeys, StayThroughASetButDoNotReturnWithANewComponent) {
    Game game;
    const std::string entity = R"({"components": {"timer": {"colour": 1}, "glow": {}}})";
    const LoadResult loaded = game.load(R"({"entities": [)" + entity + "," + entity + "]}");
    game.world.set(loaded.entities.at(0), Timer{});
    game.world.remove<Timer>(loaded.entities.at(1));
    game.world.add(loaded.entities[1], Timer{});
    const Value saved = parse(save_scene(game.app).text);
    EXPECT_TRUE(saved["entities"].items()[0]["components"]["timer"].find("colour"));
    EXPECT_FALSE(saved["entities"].items()[1]["components"]["timer"].find("colour"));
    EXPECT_TRUE(saved["entities"].items()[1]["components"].find("glow"));

    game.world.remove_all<Timer>(game.world.query<const Timer>());
    game.world.add(loaded.entities[0], Timer{});
    EXPECT_THAT(save_scene(game.app).text, Not(HasSubstr("colour")));
}

TEST(Save, WhateverWouldNotLoadIsRefusedByEntityAndField) {
    const auto refusal = [](auto component) {
        const Scratch scratch;
        Game game;
        game.app.component<Node>("node");
        game.app.component<Even>("even");
        game.world.spawn(Name{"E"}, std::move(component));
        const SaveResult saved = save_scene(game.app, scratch.write("s", "old"));
        EXPECT_EQ(scratch.read("s"), "old");
        return lines(saved.diagnostics);
    };
    EXPECT_THAT(refusal(Transform{.rotation = Quat(0, 0, 0, 0)}),
                ElementsAre(HasSubstr(R"("E", transform.rotation: )")));
    EXPECT_THAT(refusal(Even{3}), ElementsAre(HasSubstr(R"("E", even: expected an even number)")));
    EXPECT_THAT(refusal(Node{.any = Value::List{NAN}}), ElementsAre(HasSubstr("node.any[0]: expected a finite")));
    EXPECT_THAT(refusal(Node{.any = "\xFF"}), ElementsAre(HasSubstr("not UTF-8")));
    EXPECT_THAT(refusal(Node{.any = Value::Members{{"a", 1}, {"a", 2}}}), ElementsAre(HasSubstr("twice")));
}

TEST(Save, NestingIsRefusedExactlyWhereLoadingWouldRefuseIt) {
    Value nested = Value::list();
    for (int levels = 6; levels <= max_json_depth + 1; ++levels, nested = Value::List{nested}) {
        if (levels < max_json_depth) continue;
        Game game;
        game.app.component<Node>("node");
        game.world.spawn(Name{"E"}, Node{.any = nested});
        const SaveResult saved = save_scene(game.app);
        if (levels == max_json_depth)
            EXPECT_TRUE(saved && game.load(saved.text));
        else
            EXPECT_THAT(lines(saved.diagnostics), ElementsAre(HasSubstr(R"("E", node.any[0])")));
    }
}

TEST(Save, ChildrenKeepTheOrderInWhichTheyJoined) {
    Game game, again;
    std::vector<Entity> all;
    for (const char* name : {"a", "b", "P", "c", "d"}) all.push_back(game.world.spawn(Name{name}));
    for (const int i : {3, 0, 1}) game.world.set_parent(all[i], all[2]);
    game.world.set_parent(all[4], all[0]);
    ASSERT_TRUE(again.load(save_scene(game.app).text));
    std::string order;
    for (const Entity child : again.world.children(again.world.find("P"))) order += again.world.name(child);
    EXPECT_EQ(order, "cab");
    EXPECT_EQ(again.world.parent(again.world.find("d")), again.world.find("a"));
}

TEST(Save, ALongNameIsWrittenOnceHoweverManyReferToIt) {
    Game game, again;
    const std::string name(5000, 'n');
    const Entity parent = game.world.spawn(Name{name});
    game.world.spawn_batch(50, Parent{parent}, Patrol{.leader = parent});
    const std::string saved = save_scene(game.app).text;
    EXPECT_EQ(saved.find(name), saved.rfind(name));
    const Entity last = again.load(saved).entities.at(50);
    EXPECT_EQ(again.world.get<Patrol>(last).leader, again.world.find(name));
    EXPECT_EQ(parse(dump(again.app))["entities"].items()[50]["parent"], name);
}

TEST(Load, TwoFormerNamesOfOneFieldAreAnError) {
    Game game;
    game.app.component<Even>("even");
    EXPECT_THAT(lines(game.load(R"({"entities": [{"components": {"even": {"a": 2, "b": 4}}}]})").diagnostics),
                ElementsAre(HasSubstr(R"(error: entities[0], even: "b" is a former name of "n", as is "a")")));
}

TEST(Load, JsonThatIsNoSceneWarns) {
    for (const char* text : {"{}", R"({"name": "left-pad", "version": 1})", R"({"components": {}})"})
        EXPECT_THAT(lines(Game().load(text).diagnostics),
                    testing::Contains(HasSubstr("warning: this file has no \"entities\"")));
    EXPECT_THAT(lines(Game().load(R"({"entities": []})").diagnostics), IsEmpty());
}

TEST(Load, InsideALoopItsEntitiesComeAtTheEnd) {
    Game game;
    game.world.spawn(Timer{});
    for ([[maybe_unused]] const Timer& timer : game.world.query<const Timer>()) EXPECT_TRUE(game.load(family));
    const Entity child = game.world.find("C");
    EXPECT_EQ(game.world.parent(child), game.world.find("P"));
    EXPECT_EQ(game.world.get<Patrol>(child).leader, child);
    game.world.progress();
    EXPECT_TRUE(game.world.has<WorldTransform>(child));
}

TEST(Load, ACommandMayLoadWhileOthersWait) {
    Game game;
    game.world.spawn(Parent{game.world.spawn()});
    const auto level = [&game](Commands<> commands) {
        commands.call([&game](World&) { EXPECT_TRUE(game.load(family)); });
    };
    const Entity loader = game.app.system("Level", level).before("HierarchyTransform");
    game.world.progress();
    game.world.disable(loader);
    game.world.progress();
    EXPECT_EQ(game.world.size(), 4U);
    EXPECT_TRUE(game.world.has<WorldTransform>(game.world.find("C")));
}
