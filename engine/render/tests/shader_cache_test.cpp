#include "embedded.hpp"
#include "graph/graph_shaders.hpp"
#include "log_lines.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

#include <format>

namespace orrery::render {
namespace {

namespace fs = std::filesystem;

class ShaderCaching : public ::testing::Test {
protected:
    static std::shared_ptr<const MaterialGraph> graph(std::string_view name, int level) {
        Diagnostics problems;
        const std::string text =
            std::format(R"({{"nodes": {{"{}": {{"type": "output", "color": {}}}}}}})", name, level);
        return std::make_shared<MaterialGraph>(MaterialGraph::parse(text, "g.material", problems).value());
    }

    /// As one run of a game does: gives the shader, and whether it had to be compiled.
    static std::pair<SpirV, bool> run(const fs::path& folder) {
        GraphShaders shaders(embedded::quad_shell, folder);
        const auto code = shaders.get(graph("out", 1));
        return {SpirV(code.begin(), code.end()), shaders.compilations() != 0};
    }

    fs::path only_file() const { return fs::directory_iterator(files.path)->path(); }

    Scratch files;
};

TEST_F(ShaderCaching, GraphsThatDifferOnlyInNamesShareAShader) {
    GraphShaders shaders(embedded::quad_shell, {});
    const std::uint32_t* const first = shaders.get(graph("a", 1)).data();
    EXPECT_EQ(shaders.get(graph("b", 1)).data(), first);
    EXPECT_NE(shaders.get(graph("a", 0)).data(), first);
    EXPECT_EQ(shaders.compilations(), 2U);
}

TEST_F(ShaderCaching, ALaterRunCompilesNothingUnlessTheEntryIsDamaged) {
    const auto [shader, compiled] = run(files.path);
    ASSERT_TRUE(compiled && !shader.empty());
    EXPECT_EQ(run(files.path), std::pair(shader, false));
    fs::resize_file(only_file(), fs::file_size(only_file()) - 8);
    EXPECT_EQ(run(files.path), std::pair(shader, true));
    EXPECT_EQ(run(files.path), std::pair(shader, false));
}

TEST_F(ShaderCaching, AnyDamageMakesAnEntryAbsent) {
    const ShaderCache cache(files.path);
    cache.store("key", SpirV{1, 2, 3});
    EXPECT_EQ(cache.load("key"), (SpirV{1, 2, 3}));
    const std::string name = only_file().filename(), whole = files.read(name);
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] ^= 1;
        for (const std::string& damaged : {changed, whole.substr(0, i)}) {
            files.write(name, damaged);
            EXPECT_THAT(cache.load("key"), ::testing::IsEmpty()) << i;
        }
    }
}

TEST_F(ShaderCaching, AFolderThatCannotBeWrittenCostsOnlyTheCompiling) {
    const LogLines log;
    const fs::path folder = files.write("file", "kept") / "shaders";
    const auto first = run(folder);
    EXPECT_FALSE(first.first.empty());
    EXPECT_EQ(run(folder), std::pair(first.first, true));
    EXPECT_EQ(files.read("file"), "kept");
    EXPECT_THAT(log.lines, ::testing::IsEmpty());
}

TEST_F(ShaderCaching, TheOldestEntriesMakeRoomAndOtherFilesStay) {
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(1);
    fs::last_write_time(files.write("notes.txt", ""), long_ago);
    for (std::size_t i = 0; i < ShaderCache::max_files; ++i)
        fs::last_write_time(files.write(std::format("{}.shader", i), ""), long_ago + std::chrono::seconds(i));
    ShaderCache(files.path).store("key", SpirV{1});
    EXPECT_FALSE(fs::exists(files.path / "0.shader"));
    EXPECT_TRUE(fs::exists(files.path / "1.shader"));
    EXPECT_TRUE(fs::exists(files.path / "notes.txt"));
}

} // namespace
} // namespace orrery::render
