#include "orchard.hpp"
#include "play/query_text.hpp"

#include <random>

namespace orchard {
namespace {

class TypedQuery : public testing::Test {
protected:
    TypedQuery() {
        World& world = app->world();
        world.add<Ripe>(world.find("B"));
        world.add<Bruised>(world.find("C"));
        world.set_parent(world.spawn(Name{"D"}), world.find("A"));
    }

    /// The sorted names of the matches, or the error.
    std::string ask(std::string_view text) {
        const auto terms = parse_query(*app, text);
        if (!terms) return std::format("{}: {}", terms.error().column, terms.error().message);
        std::string names;
        for (const Entity entity : query_matches(app->world(), *terms)) names += app->world().name(entity);
        std::ranges::sort(names);
        return names;
    }

    std::unique_ptr<App> app = planted();
};

TEST_F(TypedQuery, ListsTheMatchesOfEachKindOfTerm) {
    EXPECT_EQ(ask("[in] sun, fruit, !ripe"), "A");
    EXPECT_EQ(ask("  [ inout ]fruit ,?sun"), "ABC");
    EXPECT_EQ(ask("ripe || bruised"), "BC");
    EXPECT_EQ(ask("ripe || bruised, sun || parent"), "B");
    EXPECT_EQ(ask("!fruit"), "D");
    EXPECT_EQ(ask("name, !parent, !bruised"), "AB");
    EXPECT_EQ(ask("\"bruised\""), "C");
    EXPECT_EQ(ask(" "), "");
}

TEST_F(TypedQuery, AnErrorHasItsColumnAndCause) {
    EXPECT_EQ(ask("sun, friut"), R"(6: there is no component "friut" (did you mean "fruit"?))");
    EXPECT_EQ(ask("sun fruit"), "5: expected a comma");
    EXPECT_EQ(ask("sun, "), "6: expected the name of a component");
    EXPECT_EQ(ask("!!sun"), "2: expected the name of a component");
    EXPECT_EQ(ask("[read] sun"), "2: expected in, out, inout or none");
    EXPECT_EQ(ask("[in sun"), "5: expected ]");
    EXPECT_EQ(ask("sun, !sun"), R"(7: "sun" is in the query already)");
    EXPECT_EQ(ask("!sun || ripe"), "6: a term with ! or ? cannot have alternatives");
    EXPECT_EQ(ask("sun, \"ripe"), "6: this quote is not closed");
}

TEST_F(TypedQuery, ColumnsCountCharactersAndAnyKeyCanBeSpelled) {
    struct Odd {
        int value;
    };
    app->world().component<Odd>("größe, alt");
    EXPECT_EQ(ask(query_spelling("größe, alt") + " x"), "14: expected a comma");
}

TEST_F(TypedQuery, AskingToWriteWritesNothing) {
    int seen = 0;
    app->world().disable(app->world().find_system("Grow"));
    app->system("Notice", [&](const Sun&, Changed<Sun>) { ++seen; });
    app->world().progress();
    EXPECT_EQ(ask("[out] sun, [out] name"), "AB");
    app->world().progress();
    EXPECT_EQ(seen, 2);
}

TEST_F(TypedQuery, CompletesTheNameAtTheEnd) {
    const QueryCompletions found = complete_query(*app, "sun, !r");
    EXPECT_EQ(found.begin, 6U);
    EXPECT_THAT(found.names, testing::ElementsAre("ripe", "bruised", "fruit", "parent"));
    EXPECT_THAT(complete_query(*app, "[i").names, testing::IsEmpty());
}

TEST_F(TypedQuery, AnyTextGivesMatchesOrAnErrorWithinIt) {
    const std::string_view pieces[] = {"sun", "ripe", "bruised", ",", " ",  "!",  "?",
                                       "||",  "|",    "[",       "]", "in", "\"", "\xC3"};
    std::mt19937 dice(3); // NOLINT(bugprone-random-generator-seed)
    int accepted = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string text;
        for (auto count = dice() % 7; count > 0; --count) text += pieces[dice() % std::size(pieces)];
        if (const auto terms = parse_query(*app, text)) {
            accepted += query_matches(app->world(), *terms).empty() ? 0 : 1;
        } else {
            ASSERT_LE(terms.error().begin, terms.error().end) << text;
            ASSERT_LE(terms.error().end, text.size()) << text;
        }
    }
    EXPECT_GT(accepted, 50);
}

} // namespace
} // namespace orchard
