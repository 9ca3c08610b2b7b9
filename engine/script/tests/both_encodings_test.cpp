#include "both.hpp"
#include "foreign_locale.hpp"

#include <orrery/scene/text_file.hpp>

namespace orrery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_P(Both, AScriptIsTheSameInAnyFormOfUnicodeAndWithAnyLineEnds) {
    Lines entities;
    for (const TextForm& form : {TextForm{.ending = "\x1A"}, TextForm{.ending = std::string(1, '\0')},
                                 TextForm{"UTF-16LE", "\uFEFF"}, TextForm{"UTF-16BE"}, TextForm{"UTF-32LE"}}) {
        for (const char* const end : {"\n", "\r\n", "\r"}) {
            const std::string name = file("s" + std::to_string(entities.size()));
            const std::string text =
                std::format("{0} é{1}Test.note({2}é{1}船{3});{1}nope();{1}", in_lua() ? "--" : "//", end,
                            in_lua() ? "[[" : "`", in_lua() ? "]]" : "`");
            folder.write(name, form.encode(text));
            entities.push_back(entity("E", name));
        }
    }
    load(entities);
    EXPECT_EQ(play(), Lines(entities.size(), "é\n船"));
    EXPECT_EQ(log.size(), entities.size());
    EXPECT_THAT(log, testing::Each(AllOf(HasSubstr(":4:"), HasSubstr("nope"))));
}

TEST_P(Both, Latin1IsLetBeInACommentAndRefusedInAText) {
    const Sources comment{"-- caf\xE9\n", "// caf\xE9\n"};
    start(comment + callback("init(e)", "Test.note(1);"), "",
          {entity("Van", write(comment + callback("init(e)", "Test.note('caf\xE9');"), "b"))});
    EXPECT_THAT(play(), ElementsAre("1"));
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(file("b") + ":2:"), HasSubstr("UTF-8"))));
}

TEST_P(Both, ASyntaxErrorNamesWhatAWordProcessorPutOnItsLine) {
    start(Sources{"\n", "\n"} + callback("init(e)", "Test.note(\u201Chi\u201D);"), "",
          {entity("Van", write(callback("init(e)", "Test.note(\u22121);"), "b"))});
    play();
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(file() + ":2:"), HasSubstr("a curly quote")),
                                 HasSubstr("a typographic minus")));
}

TEST_P(Both, ANameWithAnAccentWorksOrIsExplained) {
    start(callback("größe()", "Test.note(1);") + callback("init(e)", "größe();"));
    EXPECT_EQ(play().size(), in_lua() ? 0U : 1U);
    if (in_lua()) {
        EXPECT_THAT(log, ElementsAre(HasSubstr("Lua takes only plain ASCII")));
    }
}

TEST_P(Both, TheProgramsLocaleChangesNothingAndIsLeftAsItWas) {
    const ForeignLocale locale;
    start(Sources{R"(function say() Test.note(1.5 .. '', ('%.2f'):format(1234.5), tonumber('1,5') == nil, ('i'):upper(),
                                     ('IÉ'):lower(), 'a' < 'B') end )",
                  R"(function say() { Test.note(1.5 + '', 1234.5.toFixed(2), isNaN('1,5'), 'i'.toUpperCase(),
                                      'I'.toLowerCase() + 'É', 'a' < 'B'); } )"} +
          callback("init(e)", "say();") + callback("on_despawn(e)", "say();"));
    const std::string wanted = "1.5 1234.50 true I iÉ false";
    EXPECT_THAT(play(), ElementsAre(wanted));
    world.despawn(world.find("Car"));
    EXPECT_THAT(notes, ElementsAre(wanted));
    EXPECT_THAT(log, IsEmpty());
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
}

} // namespace
} // namespace orrery
