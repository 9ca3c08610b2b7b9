// What is within the limits either fits under the cap, or says that it does not.
#include "capped.hpp"

namespace {

class MemoryCap : public Capped {
protected:
    /// Physics starts every thread. The bodies fall side by side.
    void write_bodies(int count) const {
        std::string text = R"({"entities": [)";
        for (int i = 0; i < count; ++i)
            text += std::format(R"({{"components": {{"transform": {{"position": [{}, 0, {}]}}, "rigid_body_3d": {{}},
                "collider_3d": {{}}, "mesh_3d": {{"shape": "box"}}}}}},)",
                                i % 100 * 2, i / 100 * 2);
        scratch.write("main.scene", text + R"({"components": {"transform": {}, "camera_3d": {}}}]})");
    }
};

TEST_F(MemoryCap, TheMostThreadsAndAScreenshotFitAndGiveTheSameResult) {
    write_bodies(100);
    const Outcome alone = orrery(run({"--threads", "1"}));
    const Outcome crowded = orrery(run({"--threads", "256", "--size", "64x48", "--screenshot", "a.png"}));
    EXPECT_EQ(crowded.status, 0);
    EXPECT_EQ(crowded.output, alone.output);
    EXPECT_THAT(scratch.read("a.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(MemoryCap, MoreThreadsAreRefused) {
    write_bodies(1);
    for (const char* threads : {"257", "99999999999999999999"})
        EXPECT_TRUE(refuses(run({"--threads", threads}), "the limit of 256"));
}

TEST_F(MemoryCap, ThreadsThatDoNotFitAreNamed) {
    cap_mebibytes = 400;
    write_bodies(100);
    EXPECT_TRUE(refuses(run({"--threads", "256"}), "of 256 threads could start"));
}

TEST_F(MemoryCap, ASystemThatRunsOutIsNamed) {
    cap_mebibytes = 256;
    write_scene(R"("particle_emitter": {"max_particles": 4000000, "burst_count": 4000000})", 4);
    EXPECT_TRUE(refuses(run(), "system 'Particles': out of memory"));
}

TEST_F(MemoryCap, PhysicsThatRunsOutSaysSo) {
    write_bodies(30'000);
    int refused = 0;
    for (cap_mebibytes = 120; cap_mebibytes <= 240; cap_mebibytes += 20) {
        const auto [status, output] = orrery(run({"--threads", "1"}));
        if (status == 0) break;
        ++refused;
        EXPECT_EQ(status, 1) << cap_mebibytes;
        EXPECT_THAT(output, testing::ContainsRegex("out of memory|not enough memory")) << cap_mebibytes;
    }
    EXPECT_GT(refused, 0);
}

TEST_F(MemoryCap, TheLargestPictureSaysThatItDoesNotFit) {
    write_scene(R"("sprite": {})");
    EXPECT_TRUE(refuses(run({"--size", "16384x16384", "--screenshot", "a.png"}), "out of memory"));
}

} // namespace
