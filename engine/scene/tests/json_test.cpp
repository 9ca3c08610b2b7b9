#include <orrery/reflect/hash.hpp>
#include <orrery/scene/json.hpp>

#include <gmock/gmock.h>

#include <cmath>
#include <random>

using namespace orrery;
using reflect::Value;
using testing::HasSubstr;

namespace {

/// The content on one line, or the first problem.
std::string outcome(std::string bytes) {
    const auto document = JsonDocument::parse(std::move(bytes), "f");
    if (!document) return document.error().text();
    Diagnostics problems;
    const Value value = document->read(problems);
    return problems.empty() ? to_json(value, 0) : problems[0].text();
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

} // namespace

TEST(Json, ReadsFilesAsEditorsSaveThem) {
    const std::string plain = R"({"é": ["船😀", 1]})";
    EXPECT_EQ(outcome("\xEF\xBB\xBF" + plain), plain);
    EXPECT_EQ(outcome("// a \"note\r\n{\"é\": /* } */ [\"船😀\", 1, // last\r],\r\n}// end"), plain);
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(outcome(utf16(u"{\"é\": [\"船😀\", 1]}", big_endian)), plain);
        EXPECT_EQ(outcome(utf16(u"\uFEFF{\"é\": [\"船😀\", 1]}", big_endian)), plain);
    }
    EXPECT_EQ(outcome(plain + "\r\n\x1A"), plain);
    EXPECT_EQ(outcome("// caf\xE9\n" + plain), plain);
    EXPECT_EQ(outcome(R"(["a//b", "c\",]", "\\",])"), R"(["a//b", "c\",]", "\\"])");
}

TEST(Json, EachFaultHasItsLineColumnAndCause) {
    const std::pair<std::string, const char*> cases[] = {
        {"", "f:1:1: error: the file is empty"},
        {" // nothing\n", "f:1:1: error: the file is empty"},
        {"{\r\n\r\n  \"船\": oops}", "f:3:8: error: expected a value, found \"oops\""},
        {"/* é */ [1 2]", "f:1:12: error: expected ',' or ']'"},
        {"{\"a\": 1", "f:1:8: error: expected ',' or '}', found the end of the file"},
        {"[,]", "f:1:2: error: expected a value"},
        {"[1,,]", "f:1:4: error: expected a value"},
        {"{'a': 1}", "straight double quotes"},
        {"{\"a\" 1}", "expected ':'"},
        {"[NaN]", "f:1:2: error: expected a finite number"},
        {"[-Infinity]", "expected a finite number"},
        {"[1e999]", "too large"},
        {"[" + std::string(400, '9') + "]", "f:1:2: error: the number"},
        {"[01]", "expected a number such as"},
        {"[.5]", "expected a number such as"},
        {"[\"caf\xE9\"]", "f:1:6: error: the text is not valid UTF-8"},
        {"[\"a\nb\"]", "f:1:2: error: this text has no closing quote"},
        {"[\"a\tb\"]", "must be escaped"},
        {R"(["art\ship.png"])", "f:1:6: error: unknown escape"},
        {R"(["\ud800"])", "surrogate"},
        {"{} {}", "f:1:4: error: expected the end of the file"},
        {"{} /* open", "f:1:4: error: this comment is never closed"},
        {"{\"a\": 1,\n \"a\": 2}", "f:2:2: error: the key \"a\" is given twice"},
        {utf16(u"[1]", false) + "x", "ends in the middle of a character"},
        {"{\r\r  \"a\": oops}", "f:3:8: error: expected a value"},
        {"[1,\u00A02]", "f:1:4: error: expected a value, found \"\u00A02\", which has a no-break space"},
        {"[1\u00A0000]", "which has a no-break space"},
        {"[\xA0 1]", "which has a byte that is not UTF-8"},
        {"[\u22121]", "which has a typographic minus"},
        {"{\u201Ca\u201D: 1}", "a curly quote"},
        {"[\"a\u201D]", "no closing quote on its line; this line has a curly quote"},
        {"{\"a\": 1,5}",
         "f:1:9: error: expected a key in double quotes, found \"5\"; a fraction is written with a point"},
        {"[+1]", "expected a number such as"},
        {"[5.]", "expected a number such as"},
        {"[0x10]", "expected a number such as"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(outcome(text), HasSubstr(message)) << text;
}

TEST(Json, ARepeatedKeyIsFoundInALargeObject) {
    std::string text = "{";
    for (int i = 0; i < 1000; ++i) text += "\"k" + std::to_string(i) + "\": 0,";
    EXPECT_THAT(outcome(text + "\"k500\": 1}"), HasSubstr("\"k500\" is given twice"));
}

TEST(Json, StreamedItemsKeepNothingOfTheOneBefore) {
    const auto document =
        JsonDocument::parse(R"({"all": [{"a": [1, 2], "b": {"c": 1}}, {"b": [3]}, {}, [{}], [], 4], "z": 1})", "f");
    Diagnostics problems;
    std::string seen;
    const Value rest = document->read(problems, "all", [&](Value& item) { seen += to_json(item, 0) + ";"; });
    EXPECT_EQ(seen, R"({"a": [1, 2], "b": {"c": 1}};{"b": [3]};{};[{}];[];4;)");
    EXPECT_EQ(to_json(rest, 0), R"({"all": [], "z": 1})");
    EXPECT_EQ(document->at(rest["all"].origin(), Severity::Error, "").column, 9U);
    EXPECT_EQ(document->at(rest["z"].origin(), Severity::Error, "").column, 75U);
}

TEST(Json, NestingStopsAt256) {
    const auto nested = [](int depth, const char* core) {
        return std::string(depth, '[') + core + std::string(depth, ']');
    };
    EXPECT_EQ(outcome(nested(256, "1")), nested(256, "1"));
    EXPECT_THAT(outcome(nested(257, "")), HasSubstr("f:1:257: error: the JSON is nested deeper than the limit of 256"));
    EXPECT_THAT(outcome(nested(257, "1")), HasSubstr("256"));
    EXPECT_THAT(outcome(nested(200'000, "")), HasSubstr("256"));
}

TEST(Json, ProblemsAfterAnEmptyListThatIsTooDeepHaveTheirPlaces) {
    const std::string text = std::string(256, '[') + "[],\n{}" + std::string(255, ']') + ",\n{\"a\": 1, \"a\": 2}]";
    Diagnostics problems;
    JsonDocument::parse(text, "f").value().read(problems);
    ASSERT_EQ(problems.size(), 3U);
    EXPECT_THAT(problems[0].text(), HasSubstr("f:1:257: error: the JSON is nested deeper"));
    EXPECT_THAT(problems[1].text(), HasSubstr("f:2:1: error: the JSON is nested deeper"));
    EXPECT_THAT(problems[2].text(), HasSubstr("f:3:10: error: the key \"a\" is given twice"));
}

TEST(Json, NumbersKeepTheirValue) {
    EXPECT_EQ(outcome("[18446744073709551615, -9223372036854775808, 100000000000000000000, -0.0, 6e1, 0.1, 1e-999]"),
              "[18446744073709551615, -9223372036854775808, 1e+20, -0.0, 60.0, 0.1, 0.0]");
    EXPECT_EQ(to_json(Value::List{0.1F, NAN, -INFINITY}), R"([0.1, "NaN", "-Infinity"])");
}

TEST(Json, TextIsAlwaysWrittenAsText) {
    EXPECT_EQ(to_json(std::string("\"\\\n\x1b\0\xC2\x9B\xFF船", 11)), R"("\"\\\n\u001b\u0000\u009b\ufffd船")");
}

TEST(Json, ADamagedFileIsEitherReadOrRefusedInOurOwnWords) {
    const std::string whole = R"({"a": [1, -2.5e3, true, null, "x\né\u00e9"], /* c */ "b": {"c": {}, "d": [],}})";
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    int refused = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string text = whole;
        text[random() % text.size()] = random() % 2 ? whole[random() % whole.size()] : static_cast<char>(random());
        if (random() % 4 == 0) text.resize(random() % text.size());
        const std::string result = outcome(text);
        if (result.starts_with("f:")) {
            ++refused;
            EXPECT_THAT(result, testing::Not(HasSubstr("_ERROR"))) << text;
        } else {
            EXPECT_EQ(outcome(result), result);
        }
    }
    EXPECT_GT(refused, 1000);
}
