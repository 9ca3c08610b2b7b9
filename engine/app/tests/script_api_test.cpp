#include <orrery/app/script_api.hpp>

#include <gtest/gtest.h>

namespace orrery {
namespace {

using reflect::Value;

struct Order {
    std::vector<int> counts{1};
    Entity buyer;
};
struct Rang {
    Entity bell;
    std::string tune;
};

class ScriptTable : public testing::Test {
protected:
    /// The last command's results, or its error.
    Value run(const Value::List& given) {
        std::vector<ScriptValue> arguments;
        for (const Value& each : given) arguments.push_back(ScriptValue::view(each));
        try {
            api.commands().back()(call, arguments);
        } catch (const Error& error) {
            return error.what();
        }
        Value::List results;
        for (const ScriptValue& result : call.results()) results.push_back(result.to_value());
        return results;
    }

    App app;
    ScriptApi& api = ScriptApi::of(app);
    ScriptCall call{app};
};

TEST_F(ScriptTable, DeducesParametersAndResults) {
    api.command("T", "f", {"entity", "x", "label"}, "",
                [](World&, Entity, float x, std::optional<std::string_view> label) {
                    return std::tuple(x * 2, std::string(label.value_or("none")));
                });
    const ScriptCommand& command = *api.find("T", "f");
    EXPECT_EQ(command.parameters[0].type->kind, reflect::Kind::Entity);
    EXPECT_TRUE(command.parameters[2].optional);
    EXPECT_EQ(command.results[1].type->kind, reflect::Kind::String);
    EXPECT_EQ(run({app.world().spawn().bits(), 2}), Value(Value::List{4, "none"}));
}

TEST_F(ScriptTable, NamesTheArgumentThatIsWrong) {
    api.command("T", "f", {"entity", "x"}, "", [](Entity, float) {});
    const Entity entity = app.world().spawn();
    EXPECT_EQ(run({entity.bits()}), Value("x: expected a number, found nothing"));
    EXPECT_EQ(run({"a", 1}), Value("entity: expected an entity, found the text \"a\""));
    for (const double number : {std::nan(""), 1e39})
        EXPECT_TRUE(run({entity.bits(), number}).string().starts_with("x: expected a finite number"));
    app.world().despawn(entity);
    EXPECT_TRUE(run({entity.bits(), 1}).string().contains("despawned"));
}

TEST_F(ScriptTable, TakesAndGivesReflectedStructs) {
    api.command("T", "f", {"order"}, "", [](const Order& order) { return order; });
    const Entity buyer = app.world().spawn(Name{"Ann"});
    const Value order = Value::Members{{"counts", Value::object()}, {"buyer", "Ann"}};
    EXPECT_EQ(run({order}).items()[0], Value(Value::Members{{"counts", Value::list()}, {"buyer", buyer.bits()}}));
    EXPECT_EQ(run({Value::Members{{"bayer", 1}}}), Value("order: unknown field \"bayer\" (did you mean \"buyer\"?)"));
}

TEST_F(ScriptTable, RefusesATakenOrMisnamedCommand) {
    api.command("T", "f", {}, "", [] {});
    EXPECT_THROW(api.command("T", "f", {}, "", [] {}), Error);
    EXPECT_THROW(api.command("T", "g h", {}, "", [] {}), Error);
    EXPECT_THROW(api.command("T", "g", {"x"}, "", [] {}), Error);
}

TEST_F(ScriptTable, ACallbackReadsEventsOnlyOnceSomebodyListens) {
    struct Heard final : ScriptListener {
        void raise(Entity, std::span<const ScriptValue> arguments) override { tunes += arguments[0].text(); }
        std::string tunes;
    } heard;
    api.callback("on_ring", {"tune"}, "",
                 [](const Rang& rang, Raise<std::string>& raise) { raise(rang.bell, rang.tune); });
    app.world().publish(Rang{{}, "early"});
    ScriptCallback::Feed feed = api.callbacks().back().sources[0](app);
    app.world().publish(Rang{{}, "a"});
    app.world().publish(Rang{{}, "b"});
    feed(heard);
    feed(heard);
    EXPECT_EQ(heard.tunes, "ab");
}

} // namespace
} // namespace orrery
