#include "invoke.hpp"

#include <orrery/builtins.hpp>

using testing::HasSubstr;

namespace {

/// The sprite is far out of view, so only reading its material can find anything.
Outcome check(const std::string& material_id, const std::string& color = "1") {
    const Scratch files;
    files.write("g.material", "{\"nodes\": {\"out\": {\"type\": \"output\", \"color\":\n" + color + "}}}");
    const auto scene = files.write("main.scene", R"({"entities": [{"components": {"transform": {"position": [1e6, 0]},
        "sprite": {}, "material": {"material_id": ")" +
                                                     material_id + "\"}}}]}");
    return invoke({"check", scene}, orrery::builtins);
}

TEST(CheckCommand, PassesASoundGraphAndTheBuiltInMaterials) {
    for (const std::string id : {"g.material", "default_sprite", "lit_sprite", "unlit"})
        EXPECT_EQ(check(id).out, "0 errors, 0 warnings\n") << id;
}

TEST(CheckCommand, NamesTheFileAndThePlaceOfAGraphsFault) {
    const std::pair<std::string, std::string> faults[] = {
        {R"("out")", "g.material:2:1: error: the nodes form a cycle"},
        {R"("uv")", "g.material:2:1: error: node \"out\": type clash"},
        {R"({"type": "blur"})", "g.material:2:10: error: node \"out\": unknown type \"blur\""},
        {R"({"type": "time", "x": 1})", "g.material:2:18: error: node \"out\": unknown key \"x\""},
    };
    for (const auto& [color, message] : faults) {
        const Outcome outcome = check("g.material", color);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.out, "1 error, 0 warnings\n");
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST(CheckCommand, WarnsOfAMissingGraphAtItsField) {
    EXPECT_THAT(check("lit_sprit").err, HasSubstr("material.material_id: there is no material \"lit_sprit\""));
}

} // namespace
