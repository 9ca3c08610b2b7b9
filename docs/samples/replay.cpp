#include <orrery/app.hpp>
#include <orrery/replay.hpp>

#include <unistd.h>

#include <iostream>

using namespace orrery;

struct Coin {
    int worth = 0;
};

struct Purse {
    int total = 0;
};

void game(App& app) {
    app.event<Coin>("coin");
    app.resource<Purse>("purse");
    app.system("Collect", [](Events<Coin> coins, Res<Purse> purse) {
        for (const Coin& coin : coins) purse->total += coin.worth;
    });
}

bool record(const std::filesystem::path& path) {
    App app;
    app.import(game);
    RunRecorder recorder(app, path);
    app.world().inbox().publish(Coin{5}); // from any thread
    run_headless(app, {.frames = 100});
    return recorder.finish();
}

bool play_again(const std::filesystem::path& path) {
    App app;
    app.import(game);
    const Recording recording = Recording::open(path).value();
    recording.setup().apply(app); // and then load the game
    Replayer replayer(app, recording);
    run_headless(app, {.keep_going = [&](std::uint64_t) { return replayer.playing(); }});
    if (replayer.divergence()) std::cout << replayer.divergence()->text() << '\n';
    return !replayer.divergence() && app.world().resource<Purse>().total == 5;
}

bool go_back() {
    App app;
    app.import(game);
    Rewinder rewinder(app, {.budget = 64 << 20});
    for (int frame = 1; frame <= 600; ++frame) app.world().progress();
    if (!rewinder.go_to(250).exact()) std::cout << "some state is outside of snapshots\n";
    rewinder.go_to(400);    // forward again, as far as rewinder.last()
    app.world().progress(); // a new frame 401, and the later ones are forgotten
    return rewinder.last() == 401;
}

int main() {
    const auto path = std::filesystem::temp_directory_path() / ("sample-" + std::to_string(getpid()) + ".replay");
    const bool good = record(path) && play_again(path) && go_back();
    std::filesystem::remove(path);
    return good ? 0 : 1;
}
