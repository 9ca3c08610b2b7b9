#pragma once

#include "child.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

#include <format>

using Words = std::vector<std::string>;

/// Runs the built program in a folder of its own, with a cap on its address space.
class Capped : public testing::Test {
protected:
    struct Outcome {
        int status;
        std::string output;
    };

    void SetUp() override;

    Outcome orrery(const Words& arguments) const;
    /// That it ends with status 1 or 2, and says `cause`.
    testing::AssertionResult refuses(const Words& arguments, std::string_view cause) const;
    /// That `check` and `run` both do, for main.scene.
    testing::AssertionResult refuses_game(std::string_view cause) const;
    /// Makes main.scene of so many entities with these components.
    void write_scene(std::string_view components, int count = 1) const;
    /// The arguments that play main.scene for two frames.
    static Words run(const Words& more = {});

    Scratch scratch;
    int cap_mebibytes = 2048;
};

std::string repeated(std::string_view text, std::size_t times);
std::string base64(std::string_view bytes);

template <class Number>
std::string little_endian(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}
