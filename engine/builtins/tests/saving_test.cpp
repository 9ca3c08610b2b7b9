// A game that is saved and restored has the same state, picture and future, whichever modules it uses.
#include "scratch.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/app/scoped_sink.hpp>
#include <orrery/builtins.hpp>
#include <orrery/ecs.hpp>
#include <orrery/particles.hpp>
#include <orrery/reflect/hash.hpp>
#include <orrery/replay/diff.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene.hpp>
#include <orrery/scene/input_script.hpp>
#include <orrery/sound.hpp>
#include <orrery/tiles.hpp>
#include <orrery/view.hpp>

#include <gmock/gmock.h>

#include <format>
#include <random>
#include <set>

namespace orrery {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

const fs::path source_folder = ORRERY_SOURCE;
const fs::path gallery = source_folder / "examples/gallery";

/// Of the packet: all but the order of a batch's instances, and the overlay, which tells the wall clock's time.
std::string picture_of(const World& world) {
    const auto& packet = world.resource<FramePacket>();
    std::uint64_t models = 0;
    for (const auto* batches : {&packet.models, &packet.wireframes})
        for (const ModelBatch& batch : *batches)
            for (const Instance& instance : batch.instances) models += reflect::hash(instance);
    const auto of_list = [&](const DrawList& list) {
        reflect::Hasher hasher;
        for (const Quad& quad : list.quads()) {
            hasher.add(reflect::hash(std::array{quad.corner, quad.across, quad.up}) + reflect::hash(quad.color));
            const Image* const image = packet.flat.paints[quad.paint].image.get();
            hasher.add(image ? image->pixels.size() : 0);
        }
        for (const PacketText& text : list.texts()) hasher.add(reflect::hash(text.text) + reflect::hash(text.origin));
        return hasher.value();
    };
    std::string text = std::format("eye {} models {} lights {} ui {}", reflect::hash(packet.view.eye), models,
                                   reflect::hash(packet.lights), of_list(packet.flat.ui));
    for (const View2D& view : packet.flat.views)
        text +=
            std::format(" view {} {} {} {}", view.centre.x, view.centre.y, view.pixels_per_unit, of_list(view.list));
    return text;
}

/// Keys, clicks and the wheel, with the debug view and its free camera on for a while.
InputScript restless_player(std::mt19937& random) {
    constexpr std::array keys{Key::W,     Key::A,   Key::S,      Key::D,        Key::Q,
                              Key::Space, Key::Tab, Key::Escape, Key::MouseLeft};
    std::vector<InputScript::Entry> entries;
    const auto hold = [&](Key key, std::uint64_t from, std::uint64_t frames) {
        entries.push_back({from, InputEvent::key_down(key)});
        entries.push_back({from + frames, InputEvent::key_up(key)});
    };
    const auto below = [&](unsigned limit) { return static_cast<float>(random() % limit); };
    for (std::uint64_t frame = 1; frame < 500; frame += 1 + random() % 6) {
        const Key key = keys[random() % keys.size()];
        hold(key, frame, random() % 30);
        entries.push_back({frame, InputEvent::mouse_move(below(41) - 20, below(41) - 20)});
        entries.push_back({frame, InputEvent::scroll(below(3) - 1)});
        entries.push_back({frame, InputEvent::pad_axis(PadAxis::RightX, below(3) - 1)});
        if (random() % 4 == 0) entries.push_back({frame, InputEvent::mouse_position(below(1280), below(720))});
    }
    hold(Key::F3, 40, 1);
    hold(Key::Digit0, 90, 1);
    hold(Key::Digit1, 140, 1);
    hold(Key::F3, 230, 1);
    return InputScript(std::move(entries));
}

struct Game {
    explicit Game(const fs::path& path, unsigned threads = 1, InputScript script = {}) : player(std::move(script)) {
        world.set_threads(threads);
        world.set_grain(0);
        EXPECT_TRUE(load_game(app, path)) << path;
    }

    /// Some frames have no fixed step, some have several, and most end between two.
    void play_until(std::uint64_t last) {
        constexpr std::array lengths{1.0 / 60, 0.007, 0.004, 1.0 / 60, 0.036, 0.011, 0.02};
        while (world.time().frame < last) {
            player.play(app);
            world.progress(lengths[world.time().frame % lengths.size()]);
        }
    }
    std::string file() const { return encode_snapshot(app, Snapshot(app)); }
    void load(std::string_view bytes) {
        Diagnostics problems;
        const std::optional<Snapshot> snapshot = decode_snapshot(app, bytes, "saved", problems);
        for (const Diagnostic& problem : problems) ADD_FAILURE() << problem.text();
        snapshot.value().restore(app);
        player.resume(app);
    }

    App app;
    World& world = app.import(builtins).world();
    InputScript player;
};

struct Sight {
    explicit Sight(const Game& game) : state(dump(game.app)), picture(picture_of(game.world)) {}

    testing::AssertionResult matches(const Game& game) const {
        const Sight now(game);
        if (now.state != state) {
            // The hash comes first and always differs, so the last difference tells more.
            const auto after = std::mismatch(state.rbegin(), state.rend(), now.state.rbegin(), now.state.rend());
            const auto around = [&](const std::string& text) {
                const std::size_t end = text.size() - (after.first - state.rbegin());
                return text.substr(end - std::min<std::size_t>(end, 300), 340);
            };
            return testing::AssertionFailure() << around(state) << "\n-- has become --\n" << around(now.state);
        }
        if (now.picture != picture) return testing::AssertionFailure() << picture << "\nhas become\n" << now.picture;
        return testing::AssertionSuccess();
    }

    std::string state, picture;
};

void expect_exact_restores(const fs::path& path, const InputScript& player, std::mt19937& random, int saves) {
    constexpr std::uint64_t ahead = 300, latest = 170;
    std::set<std::uint64_t> frames;
    for (int i = 0; i < saves; ++i) frames.insert((i * latest + random() % latest) / saves);

    Game original(path, 1, player);
    std::map<std::uint64_t, Sight> sights;
    std::map<std::uint64_t, std::pair<Snapshot, std::string>> saved;
    for (std::uint64_t frame = 0; frame <= *frames.rbegin() + ahead; ++frame) {
        original.play_until(frame);
        if (frames.contains(frame)) saved[frame] = {Snapshot(original.app), original.file()};
        if (frames.contains(frame) || frames.contains(frame - 1) || frames.contains(frame - ahead))
            sights.emplace(frame, original);
    }

    const auto expect_same_future = [&](Game& game, std::uint64_t frame, const char* way) {
        for (const std::uint64_t later : {frame, frame + 1, frame + ahead}) {
            game.play_until(later);
            ASSERT_TRUE(sights.at(later).matches(game)) << "saved " << way << " at " << frame << ", seen at " << later;
        }
    };
    original.world.set_threads(2);
    for (const auto& [frame, both] : saved) {
        both.first.restore(original.app);
        original.player.resume(original.app);
        show_world(original.app);
        expect_same_future(original, frame, "in memory");

        Game fresh(path, 3, player);
        fresh.load(both.second);
        expect_same_future(fresh, frame, "in a file");

        // Nor does anything differ that the dump and the picture leave out.
        Diagnostics problems;
        const Snapshot loaded = decode_snapshot(original.app, fresh.file(), "fresh", problems).value();
        for (const Difference& difference : diff(original.app, Snapshot(original.app), loaded))
            ADD_FAILURE() << "saved at " << frame << ": " << difference.text();
    }
}

/// A project of everything.scene.
class Saving : public testing::Test {
protected:
    Saving() {
        fs::copy(gallery / "assets", folder.path / "assets", fs::copy_options::recursive);
        fs::copy(source_folder / "engine/builtins/tests/everything.scene", folder.path / "main.scene");
        folder.write("project.json", R"({"settings": {"input_actions": [{"name": "jump", "keys": ["Space"]}]}})");
        folder.write("ship.prefab", R"({"name": "Ship", "components": {"transform": {}, "sprite": {}}})");
    }

    Scratch folder;
    std::mt19937 random{9}; // NOLINT(bugprone-random-generator-seed): a failure must repeat
    std::vector<std::string> logged;
    log::ScopedSink sink{[this](log::Level, std::string_view line) { logged.emplace_back(line); }};
};

TEST_F(Saving, ThePlaygroundHasTheSameFutureFromAnyFrame) {
    Diagnostics problems;
    const fs::path playground = source_folder / "examples/playground";
    expect_exact_restores(playground, read_input_script(playground / "tour.json", problems), random, 3);
    EXPECT_TRUE(problems.empty());
}

TEST_F(Saving, TheHarbourHasTheSameFutureFromAnyFrame) {
    expect_exact_restores(source_folder / "examples/harbour", {}, random, 4);
}

TEST_F(Saving, EachSceneOfTheGalleryHasTheSameFutureFromAnyFrame) {
    std::set<fs::path> scenes;
    for (const fs::path& file : fs::directory_iterator(gallery))
        if (file.extension() == ".scene") scenes.insert(file);
    ASSERT_FALSE(scenes.empty());
    for (const fs::path& scene : scenes) {
        SCOPED_TRACE(scene);
        expect_exact_restores(scene, restless_player(random), random, 2);
    }
}

TEST_F(Saving, ASceneOfEveryComponentHasTheSameFutureFromAnyFrame) {
    expect_exact_restores(folder.path, restless_player(random), random, 8);
    EXPECT_THAT(logged, IsEmpty());
}

// If this names a new component, put it to work in everything.scene.
TEST_F(Saving, ThatSceneLacksNoComponentAndCanBeSavedInEachFrame) {
    Game game(folder.path, 1, restless_player(random));
    std::set<std::string> missing;
    for (const ComponentEntry& entry : game.app.catalog().components()) missing.insert(entry.key);
    for (std::uint64_t frame = 0; frame < 170; ++frame) {
        game.play_until(frame);
        EXPECT_NO_THROW(game.file());
        for (const Entity entity : game.world.entities())
            for (const ComponentId id : game.world.components_of(entity))
                if (const ComponentEntry* const entry = game.app.catalog().find(id)) missing.erase(entry->key);
    }
    EXPECT_THAT(missing, IsEmpty());
    EXPECT_TRUE(SavedState::of(game.app).is_whole());
}

TEST_F(Saving, AMapKeepsItsEditsAndAnEmitterFollowsItsFile) {
    Game game(folder.path), fresh(folder.path);
    game.play_until(5);
    TileCells& cells = game.world.get<Tilemap>(game.world.find("Village")).layers[0].cells;
    for (const Cell cell : {Cell(3, 3), Cell(-1, -17), Cell(INT_MAX, INT_MAX), Cell(INT_MIN, 0)}) cells.set(cell, 2);
    fresh.load(game.file());
    EXPECT_EQ(save_scene(fresh.app).text, save_scene(game.app).text);

    folder.write("other.particle", R"({"emission_rate": 7, "drag": 3})");
    const Entity fire = fresh.world.find("Fire");
    fresh.world.get<ParticleEmitter>(fire).particle_source = "other.particle";
    fresh.play_until(7);
    EXPECT_EQ(fresh.world.get<Tilemap>(fresh.world.find("Village")).layers[0].cells.get({-1, -17}), 2U);
    EXPECT_EQ(fresh.world.get<ParticleEmitter>(fire).emission_rate, 7);
    EXPECT_EQ(fresh.world.get<ParticleEmitter>(fire).drag, 0) << "the scene gave it";
}

TEST_F(Saving, AFileReportsNoChangeThatTheGameNeverHad) {
    int changes = 0;
    Game game(folder.path), fresh(folder.path);
    for (Game* each : {&game, &fresh}) {
        each->world.get<AudioSource>(each->world.find("Tune")).pause();
        each->app.system("Watch", [&](Query<Entity, Changed<Tilemap>> maps,
                                      Query<Entity, Changed<AudioSource>, Without<Transform>> sounds) {
            changes += static_cast<int>(maps.size() + sounds.size());
        });
    }
    game.play_until(5);
    EXPECT_NE(std::exchange(changes, 0), 0);
    fresh.load(game.file());
    fresh.play_until(8);
    EXPECT_EQ(changes, 0);
}

TEST_F(Saving, ALaterScenesFolderAndUnknownKeysComeBackWhereverTheGameHasMoved) {
    folder.write("first/main.scene", R"({"version": 2, "entities": []})");
    folder.write("later/main.scene",
                 R"({"version": 2, "entities": [{"name": "Odd", "components": {"team": {"x": 1}}}]})");
    folder.write("later/crate.prefab", R"({"name": "Crate", "components": {}})");
    fs::remove(folder.path / "project.json");
    Game game(folder.path / "first/main.scene");
    const Snapshot early(game.app);
    ASSERT_TRUE(load_scene(game.app, folder.path / "later/main.scene"));
    const std::string bytes = game.file();
    early.restore(game.app);
    EXPECT_FALSE(spawn_prefab(game.world, "crate"));

    const Scratch moved;
    for (const char* part : {"first", "later"}) fs::rename(folder.path / part, moved.path / part);
    Game fresh(moved.path / "first/main.scene");
    fresh.load(bytes);
    EXPECT_TRUE(spawn_prefab(fresh.world, "crate"));
    EXPECT_EQ(AssetPaths::of(fresh.app).find("crate.prefab"), moved.path / "later/crate.prefab");
    const Entity odd = fresh.world.find("Odd");
    EXPECT_THAT(fresh.world.get<KeptKeys>(odd).in_components, testing::SizeIs(1));
    fresh.world.remove_by_id(odd, fresh.app.catalog().find("team")->id);
    EXPECT_THAT(fresh.world.get<KeptKeys>(odd).in_components, IsEmpty());
}

TEST_F(Saving, InputKeepsWhatIsHeldAndBoundAndAPressThatNoStepHasSeen) {
    Game game(folder.path), fresh(folder.path);
    game.world.resource<Input>().bind("jump", {Key::J});
    send_input(game.app, InputEvent::key_down(Key::J));
    send_input(game.app, InputEvent::resize({640, 360}));
    game.world.progress(0.001);

    auto& state = fresh.world.resource<Input>();
    state.bind("newer", {Key::N});
    int jumps = 0;
    fresh.app.system("Jump", [&] { jumps += state.pressed("jump"); }).phase(FixedUpdate);
    fresh.load(game.file());
    EXPECT_TRUE(state.down("jump") && state.pressed(Key::J) && state.has_action("newer"));
    EXPECT_EQ(state.screen_size(), (ScreenSize{640, 360}));
    EXPECT_EQ(fresh.world.resource<Project>().file, folder.path / "project.json");
    fresh.play_until(9);
    EXPECT_EQ(jumps, 1);
}

TEST_F(Saving, AFileBringsTheProjectsSettingsButNotAnOlderGamesNameOrDefinitions) {
    folder.write("project.json", R"({"name": "Old", "component_definitions": [{"name": "Fuel", "fields": []}]})");
    Game old(folder.path);
    old.world.resource<Project>().settings.width = 333;
    folder.write("project.json", R"({"name": "New", "component_definitions": [{"name": "Gas", "fields": []}]})");
    Game fresh(folder.path);
    fresh.load(old.file());

    const auto& project = fresh.world.resource<Project>();
    EXPECT_EQ(project.settings.width, 333);
    EXPECT_EQ(project.name, "New");
    EXPECT_EQ(project.component_definitions.at(0).name, "Gas");
    EXPECT_THAT(logged, testing::ElementsAre(testing::HasSubstr(R"(of the game "Old", and this one is "New")")));
}

TEST_F(Saving, AFileWithValuesThatWouldCrashIsRefused) {
    const auto refusal = [&](const auto& spoil) {
        Game game(folder.path);
        spoil(game.world);
        Diagnostics problems;
        EXPECT_FALSE(decode_snapshot(game.app, game.file(), "saved", problems));
        return problems.empty() ? "" : problems[0].text();
    };
    const auto lengthen_a_column = [](World& world) {
        ParticlePool& pool = world.get<ParticleEmitter>(world.find("Fire")).particles;
        static_cast<std::vector<float>*>(reflect::type_of<ParticlePool>().find("columns")->in(&pool))->push_back(1);
    };
    const auto widen_a_uniform = [](World& world) {
        world.get<Material2D>(world.find("Bob")).uniforms["glow"].size = 9;
    };
    EXPECT_THAT(refusal(lengthen_a_column), testing::HasSubstr("columns of one length"));
    EXPECT_THAT(refusal(widen_a_uniform), testing::HasSubstr("four numbers"));
}

TEST_F(Saving, ARollbackStartsNoSoundTwice) {
    Game game(folder.path);
    const auto heard_after_a_shot = [&] {
        game.world.publish(PlaySound{.clip_id = "sounds/tune.ogg"});
        game.play_until(game.world.time().frame + 3);
        std::vector<std::pair<std::uint64_t, double>> heard;
        for (const PacketSound& sound : game.world.resource<SoundPacket>().sounds())
            heard.emplace_back(sound.id, sound.time);
        return heard;
    };
    heard_after_a_shot();
    const Snapshot snapshot(game.app);
    const auto first = heard_after_a_shot();
    EXPECT_EQ(first.size(), 4U);
    snapshot.restore(game.app);
    EXPECT_EQ(heard_after_a_shot(), first);
}

TEST_F(Saving, ShowingTheWorldDrawsAnEditAndChangesNothing) {
    Game game(folder.path);
    send_input(game.app, InputEvent::key_down(Key::F3));
    send_input(game.app, InputEvent::key_down(Key::Escape));
    game.play_until(1);
    const std::string picture = picture_of(game.world);
    game.world.get<Camera3D>(game.world.find("Eye")).pitch = 400;
    game.world.get<Tilemap>(game.world.find("Village")).source = "";
    const std::uint64_t hash = game.app.hash();
    show_world(game.app);
    EXPECT_EQ(game.app.hash(), hash);
    EXPECT_NE(picture_of(game.world), picture);
    EXPECT_TRUE(game.world.resource<Input>().pressed(Key::F3));
}

} // namespace
} // namespace orrery
