#pragma once

#include <orrery/app/app.hpp>
#include <orrery/replay/snapshot.hpp>
#include <orrery/scene/input_script.hpp>

#include <functional>
#include <memory>

namespace orrery::fuzz {

inline constexpr std::uint32_t most_fixed_steps = 16;

/// An App with all the built-in systems, on one thread, that keeps the player's data in the sandbox.
struct Game {
    Game();
    /// With a scene that must load.
    explicit Game(std::string_view scene);

    /// Stops where a frame might rightly take seconds: in a large world, or with more than `most_fixed_steps`.
    void play(std::uint64_t frames, InputScript script = {});
    /// The same for a saved run, whose frames may fail with an Error, as with time settings that a game had spoilt.
    void play_or_fail(std::uint64_t frames);
    /// Requires that the dump is JSON.
    void check_dump() const;
    /// Requires that a scene which can be saved would load again.
    void check_saved_scene() const;
    /// Requires that a snapshot file of it is accepted, and brings back the same state.
    void check_snapshot();

    App app;
    World& world = app.world();
    /// Whether it holds what no restore takes back: events in its inbox after a frame that failed, or mutated assets.
    bool is_spent = false;
};

/// Making a Game takes longer than most inputs do, so one is wound back for each.
class Standby {
public:
    explicit Standby(std::string scene) : scene_(std::move(scene)) {}

    /// The game with only its scene loaded. Good until the next call.
    Game& fresh();
    /// The same after `load`, if that says that it succeeded. If not, requires that nothing changed, and gives null.
    Game* attempt(const std::function<bool(App&)>& load);

private:
    std::string scene_;
    std::unique_ptr<Game> game_;
    Snapshot start_;
    std::uint64_t hash_ = 0;
    bool is_used_ = false;
};

inline constexpr std::string_view empty_scene = R"({"entities": []})";

/// Of a script that must have no errors.
InputScript script_of(std::string text);

} // namespace orrery::fuzz
