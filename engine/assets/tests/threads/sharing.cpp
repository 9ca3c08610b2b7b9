#include "sample_model.hpp"
#include "scratch.hpp"

#include <orrery/app/app.hpp>

#include <thread>

using namespace orrery;

TEST(Assets, ThreadsThatAskAtOnceShareOneReading) {
    const Scratch files;
    const std::string image = files.write("a.png", red_png());
    const std::string glb = SampleModel().texture(R"({"uri": "a.png"})").glb();
    const std::string models[] = {files.write("0.glb", glb), files.write("1.glb", glb)};
    App app;
    const Assets& cache = app.import(assets).world().resource<Assets>();

    std::array<std::shared_ptr<const Model>, 8> got;
    {
        std::vector<std::jthread> threads;
        threads.reserve(got.size());
        for (std::size_t i = 0; i < got.size(); ++i)
            threads.emplace_back([&, i] {
                for (int round = 0; round < 50; ++round) EXPECT_TRUE(cache.image(image) && cache.size() <= 3);
                got[i] = cache.model(models[i % 2]);
            });
    }
    for (std::size_t i = 0; i < got.size(); ++i) {
        ASSERT_TRUE(got[i]);
        EXPECT_EQ(got[i], got[i % 2]);
        EXPECT_EQ(got[i]->materials[0].base_color_texture.image, cache.image(image));
    }
}
