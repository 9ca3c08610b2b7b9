#include "scratch.hpp"

#include <orrery/assets/material_graph.hpp>

#include <gmock/gmock.h>

#include <format>

namespace orrery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::vector<std::string> problems_of_text(std::string text) {
    Diagnostics problems;
    const auto graph = MaterialGraph::parse(std::move(text), "g.material", problems);
    if (!graph) problems.push_back(graph.error());
    std::vector<std::string> lines;
    for (const Diagnostic& problem : problems) lines.push_back(problem.text());
    return lines;
}

/// The nodes begin on the second line.
std::vector<std::string> problems_of(const std::string& nodes) {
    return problems_of_text("{\"nodes\": {\n" + nodes + "}}");
}

std::vector<std::string> problems_of_color(const std::string& color) {
    return problems_of(R"("out": {"type": "output", "color":)"
                       "\n" +
                       color + "}");
}

MaterialGraph graph_of(const std::string& nodes, const std::filesystem::path& file = "g.material") {
    Diagnostics problems;
    MaterialGraph graph = MaterialGraph::parse("{\"nodes\": {" + nodes + "}}", file, problems).value();
    EXPECT_TRUE(problems.empty());
    return graph;
}

auto one_error(const std::string& place, const std::string& cause) {
    return ElementsAre(AllOf(StartsWith("g.material:" + place + ": error: "), HasSubstr(cause)));
}

TEST(MaterialGraphs, ACycleIsNamedWithItsPlaceEvenIfTheOutputDoesNotUseIt) {
    const std::string cycle = R"("a": {"type": "abs", "x": {"type": "sin", "x": "b.x"}},
"b": {"type": "abs", "x": "a"},)";
    for (const std::string color : {"\"a\"", "1"})
        EXPECT_THAT(problems_of(std::format(R"({}"out": {{"type": "output", "color": {}}})", cycle, color)),
                    one_error("3:27", R"(cycle: "a" -> "b" -> "a")"));
    EXPECT_THAT(problems_of_color(R"("out")"), one_error("3:1", R"(cycle: "out" -> "out")"));
}

TEST(MaterialGraphs, ATypeClashIsOneErrorAtItsInput) {
    EXPECT_THAT(problems_of_color(R"({"type": "add", "a": "uv", "b": "sprite"})"),
                one_error("3:33", R"(node "out": type clash: "b" is a vec4, but "a" is a vec2)"));
    EXPECT_THAT(problems_of_color(R"("uv")"), one_error("3:1", "a colour is a number, a vec3 or a vec4"));
    EXPECT_THAT(problems_of_color(R"("uv.z")"), one_error("3:1", "a vec2 has no channel z"));
    EXPECT_THAT(problems_of_color(R"({"type": "noise", "uv": "tint"})"), one_error("3:25", "must be a vec2"));
    EXPECT_THAT(problems_of_color(R"(["tint", "uv"])"), one_error("3:1", "add up to 6"));
}

TEST(MaterialGraphs, WhatIsUnknownOrMissingIsNamedWithTheNearestKnown) {
    EXPECT_THAT(problems_of_color(R"({"type": "multipy"})"), one_error("3:10", R"(did you mean "multiply")"));
    EXPECT_THAT(problems_of_color(R"("sprit")"), one_error("3:1", R"(named "sprit" (did you mean "sprite"?))"));
    EXPECT_THAT(problems_of_color(R"({"type": "noise", "scael": 2})"), one_error("3:19", R"(did you mean "scale")"));
    EXPECT_THAT(problems_of_color(R"({"type": "add", "a": 1})"), one_error("3:1", R"(add needs the input "b")"));
    EXPECT_THAT(problems_of_color(R"({"type": "parameter"})"), one_error("3:1", R"(needs a "name")"));
    EXPECT_THAT(problems_of(R"("a": {"type": "time"})"), one_error("1:11", "no output"));
}

TEST(MaterialGraphs, WrongValuesAreErrors) {
    EXPECT_THAT(problems_of_color("true"), one_error("3:1", "found true"));
    EXPECT_THAT(problems_of_color("1e30"), one_error("3:1", "within 1e18"));
    EXPECT_THAT(problems_of_color(R"("#12")"), one_error("3:1", "a colour"));
    EXPECT_THAT(problems_of_color(R"({"type": "noise", "octaves": 9})"), one_error("3:30", "8"));
    EXPECT_THAT(problems_of_text(R"({"version": 2})"), one_error("1:13", "version 1"));
    EXPECT_THAT(problems_of_text(R"({"nodes": []})"), one_error("1:11", "an object of nodes"));
    EXPECT_THAT(problems_of(R"("a": {"type": "output", "color": 1}, "b": {"type": "output", "color": 1})"),
                one_error("2:43", R"("a" is the output already)"));
}

TEST(MaterialGraphs, AFileCutOffAnywhereIsAnError) {
    const std::string whole = R"({"nodes": {"out": {"type": "output", "color": ["uv", {"type": "noise"}, 0.5]}}})";
    EXPECT_THAT(problems_of_text(whole), IsEmpty());
    for (std::size_t length = 0; length < whole.size(); ++length)
        EXPECT_THAT(problems_of_text(whole.substr(0, length)), ElementsAre(StartsWith("g.material:1:")));
}

TEST(MaterialGraphs, GoingOverALimitIsAnError) {
    const auto chain = [](int count, const std::string& each) {
        std::string nodes = R"("n0": {"type": "time"}, )";
        for (int i = 1; i <= count; ++i) {
            const std::string name = std::format("\"n{}\"", i);
            nodes += std::format(R"({}: {{"type": "add", "a": "n{}", "b": {}}}, )", name, i - 1,
                                 each.ends_with(':') ? each + name + "}" : each);
        }
        return problems_of(nodes + std::format(R"("out": {{"type": "output", "color": "n{}"}})", count));
    };
    EXPECT_THAT(chain(16, R"({"type": "parameter", "name":)"), IsEmpty());
    EXPECT_THAT(chain(17, R"({"type": "parameter", "name":)"), ElementsAre(HasSubstr("at most 16 parameters")));
    EXPECT_THAT(chain(5, R"({"type": "texture", "name":)"), ElementsAre(HasSubstr("at most 4 images")));
    EXPECT_THAT(chain(9, R"({"type": "noise", "octaves": 8})"), ElementsAre(HasSubstr("the limit is 64")));
    EXPECT_THAT(chain(50'000, "1"), ElementsAre(HasSubstr("the limit is 1024")));
}

TEST(MaterialGraphs, NoNameReachesTheShader) {
    const auto named = [](const std::string& name) {
        return graph_of(std::format(R"("{0}": {{"type": "parameter"}}, "{0}2": {{"type": "texture", "name": "{0}3"}},
            "{0}4": {{"type": "output", "color": "{0}2", "alpha": "{0}"}})",
                                    name));
    };
    const MaterialGraph odd = named(R"(größe; } */ $0 \n#version 1 \\)");
    EXPECT_EQ(odd.glsl, named("a").glsl);
    EXPECT_EQ(odd.parameters.at(0).name, "größe; } */ $0 \n#version 1 \\");
}

TEST(MaterialGraphs, AUniformSetsItsParameterOnlyIfItFits) {
    const MaterialGraph graph = graph_of(R"("rim": {"type": "parameter", "default": {"Color": [0, 0, 1, 0.5]}},
        "out": {"type": "output", "color": "rim"})");
    const auto with = [&](const Uniform& given) { return graph.parameter_value(0, {.uniforms = {{"rim", given}}}); };
    EXPECT_EQ(graph.parameter_value(0, {}), Vec4(0, 0, 1, 0.5));
    EXPECT_EQ(with(Color{1, 0, 0, 1}), Vec4(1, 0, 0, 1));
    EXPECT_EQ(with(Vec3(1, 1, 0)), Vec4(1, 1, 0, 0.5));
    EXPECT_EQ(with(2.F), Vec4(2, 2, 2, 0.5));
    EXPECT_EQ(with(Vec2(1)), Vec4(0, 0, 1, 0.5));
    EXPECT_EQ(with(NAN), Vec4(0, 0, 1, 0.5));
    EXPECT_EQ(graph.misfit("rim", Vec2(1)), R"(the uniform "rim" is a Vec2, but "g.material" takes a Color)");
    EXPECT_THAT(graph.misfit("rin", 1.F), HasSubstr(R"(did you mean "rim")"));
}

TEST(MaterialGraphs, AnImageIsLookedForBesideTheGraphAndThenInItsProject) {
    const Scratch files;
    files.write("project.json", "{}");
    files.write("near.png", "");
    const auto near = files.write("looks/near.png", ""), far = files.write("assets/art/far.png", "");
    const MaterialGraph graph = graph_of(R"("a": {"type": "texture", "file": "near.png"},
        "out": {"type": "output", "color": {"type": "texture", "file": "art\\far.png"}})",
                                         files.path / "looks/g.material");
    EXPECT_THAT(graph.textures, ElementsAre(near.string(), far.string()));
    EXPECT_THAT(problems_of_color(R"({"type": "texture", "file": "absent.png"})"),
                ElementsAre(StartsWith(R"(g.material:3:29: warning: node "out": there is no image "absent.png")")));
}

} // namespace
} // namespace orrery
