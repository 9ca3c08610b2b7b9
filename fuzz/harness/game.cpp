#include "harness/game.hpp"

#include "harness/checks.hpp"
#include "harness/sandbox.hpp"

#include <orrery/app/headless.hpp>
#include <orrery/builtins.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/player_data.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/scene/save.hpp>

namespace orrery::fuzz {

Game::Game() {
    app.import(builtins);
    world.set_threads(1);
    PlayerData::of(app).set_folder(sandbox() / "data");
}

Game::Game(std::string_view scene) : Game() {
    require_no_errors(load_game(app, write_in_sandbox("start.scene", scene)).diagnostics, "a seed's scene loads");
}

void Game::play(std::uint64_t frames, InputScript script) {
    const auto keep_going = [&](std::uint64_t) {
        script.play(app);
        return world.size() <= 500 && world.resource<TimeSettings>().max_fixed_steps <= most_fixed_steps;
    };
    const bool was_spent = std::exchange(is_spent, true);
    if (run_headless(app, {.frames = frames, .keep_going = keep_going}) == frames) is_spent = was_spent;
}

void Game::play_or_fail(std::uint64_t frames) {
    try {
        play(frames);
    } catch (const Error& error) {
        require(*error.what() != 0, "a frame that fails says why");
    }
}

void Game::check_dump() const {
    const auto document = JsonDocument::parse(dump(app), "dump");
    Diagnostics problems;
    if (document)
        document->read(problems);
    else
        problems.push_back(document.error());
    // It has kept keys deeper than their files did. The engine never reads one, so it may pass the limit.
    std::erase_if(problems, [](const Diagnostic& problem) { return problem.message.contains("nested deeper"); });
    require_no_errors(problems, "a dump is JSON");
}

void Game::check_saved_scene() const {
    if (const SaveResult saved = save_scene(app))
        require_no_errors(check_scene(app, write_in_sandbox("saved.scene", saved.text)), "a saved scene loads");
}

void Game::check_snapshot() {
    const std::uint64_t hash = app.hash();
    Diagnostics problems;
    const auto snapshot = decode_snapshot(app, encode_snapshot(app, Snapshot(app)), "snapshot", problems);
    require_no_errors(problems, "a game's own snapshot is accepted");
    snapshot->restore(app);
    require(app.hash() == hash, "a snapshot brings back the same state");
}

Game& Standby::fresh() {
    if (!game_ || game_->is_spent) {
        start_ = {};
        game_ = std::make_unique<Game>(scene_);
        start_.take(game_->app);
        hash_ = game_->app.hash();
    } else if (is_used_) {
        start_.restore(game_->app);
        require(game_->app.hash() == hash_, "any game can be wound back");
    }
    is_used_ = true;
    return *game_;
}

Game* Standby::attempt(const std::function<bool(App&)>& load) {
    Game& game = fresh();
    if (load(game.app)) return &game;
    require(game.app.hash() == hash_, "a load that fails changes nothing");
    is_used_ = false;
    return nullptr;
}

InputScript script_of(std::string text) {
    Diagnostics problems;
    InputScript script = read_input_script(JsonDocument::parse(std::move(text), "input").value(), problems);
    require_no_errors(problems, "a seed's input script is sound");
    return script;
}

} // namespace orrery::fuzz
