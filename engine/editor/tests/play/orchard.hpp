// A small game with a bit of everything that a stepper meets, and a session that plays it.
#pragma once

#include "log_lines.hpp"
#include "play/play_session.hpp"
#include "play/playthrough.hpp"

#include <orrery/app.hpp>
#include <orrery/app/input.hpp>

#include <gmock/gmock.h>

namespace orchard {

using namespace orrery;
using namespace orrery::editor;

struct Fruit {
    int size = 0;
    std::string kind = "apple";
};
struct Sun {
    int strength = 1;
};
struct Ripe {};
struct Bruised {
    static constexpr Storage storage = Storage::Sparse;
    int depth = 0;
};

inline void game(App& app) {
    app.import(input);
    app.component<Fruit>("fruit");
    app.component<Sun>("sun");
    app.component<Ripe>("ripe");
    app.component<Bruised>("bruised");
    app.system("Grow", [](Fruit& fruit, const Sun* sun) { fruit.size += sun ? sun->strength : 0; }).multi_threaded();
    app.system("Rot", [](Bruised& bruised, Random random) { bruised.depth += static_cast<int>(random.below(5)); });
    app.system("Prune", [](const Fruit&) {}).every(1000);
    app.system("Ripen", [](Entity entity, const Fruit& fruit, Without<Ripe>, Commands<> commands) {
        if (fruit.size >= 6) commands.add(entity, Ripe{});
    });
    app.system("Graft",
               [](Query<Fruit> all, Res<const Input> keys) {
                   if (keys->pressed(Key::G))
                       for (Fruit& fruit : all) fruit.kind = "pear";
               })
        .phase(PostUpdate);
    app.system("Season",
               [](World& world) {
                   if (world.time().frame % 4 != 0) return;
                   world.despawn(world.find("Windfall"));
                   world.spawn(Name{"Windfall"}, Bruised{});
               })
        .phase(PreStore);
}

/// Two tables of fruit: A and B in the sun, and C in the shade.
inline std::unique_ptr<App> planted() {
    auto app = std::make_unique<App>();
    World& world = app->import(game).world();
    world.set_threads(2);
    world.spawn(Name{"A"}, Fruit{}, Sun{2});
    world.spawn(Name{"B"}, Fruit{}, Sun{0});
    world.spawn(Name{"C"}, Fruit{});
    return app;
}

class Played : public testing::Test {
protected:
    /// Updates until all that was asked for is done.
    void settle() {
        while (play.has_work()) play.update(0);
    }
    void start(std::unique_ptr<App> app = planted()) {
        play.start(std::move(app), true);
        settle();
    }
    void run(int frames) {
        play.resume();
        for (int frame = 0; frame < frames; ++frame) play.update(1.0 / 60);
        play.pause();
    }
    void step(Stride stride, int times = 1) {
        for (int i = 0; i < times; ++i) play.step(stride);
        settle();
    }
    void step_to(const std::string& system) {
        play.step_to(system);
        settle();
    }
    void go_to(Moment moment) {
        play.go_to(moment);
        settle();
    }

    World& world() { return play.app()->world(); }
    const Playthrough& game() { return *play.playthrough(); }
    const StepReport& report() { return *game().report(); }
    const TurnRecord& turn() { return report().turns.at(game().at().turn.value()); }
    const Fruit& fruit(std::string_view name) { return world().get<const Fruit>(world().find(name)); }

    /// A line for each row: its entity, and its cells as `heading=value` or `heading=before>after`.
    std::vector<std::string> lines_of(const ValueSheet& sheet) {
        std::vector<std::string> lines;
        for (std::size_t row = 0; row < sheet.entities().size(); ++row) {
            std::string line = sheet.labels.empty() ? entity_label(world(), sheet.entities()[row]) : sheet.labels[row];
            const std::vector<ValueSheet::Cell> cells = sheet.row(world(), row);
            for (std::size_t i = 0; i < cells.size(); ++i)
                line += ' ' + sheet.columns()[i].heading + '=' + (cells[i].before ? *cells[i].before + '>' : "") +
                        cells[i].text;
            lines.push_back(line);
        }
        return lines;
    }

    LogLines log;
    // So patient that no slow machine makes the game count as busy.
    PlaySession play{std::chrono::hours(1)};
};

} // namespace orchard
