// A snapshot. An input is its unpacked payload, which is compressed and sealed here; or, if it has the signature, a
// file. One that is accepted is restored, played, dumped and saved. `diff` reads it too, without the game's types.
#include "archive/schema.hpp"
#include "harness/checks.hpp"
#include "harness/game.hpp"
#include "harness/samples.hpp"
#include "harness/sandbox.hpp"
#include "mutation/archive_mutator.hpp"
#include "signatures.hpp"
#include "targets/target.hpp"

#include <orrery/replay/diff.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/save.hpp>

#include <zlib.h>
#include <zstd.h>

namespace orrery::fuzz {
namespace {

bool is_snapshot_file(std::string_view input) {
    return input.starts_with(replay::snapshot_signature.substr(0, 3));
}

std::string seal_snapshot(std::string_view payload) {
    std::string packed(ZSTD_compressBound(payload.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), payload.data(), payload.size(), 1));
    replay::Output file{std::string(replay::snapshot_signature)};
    file.fixed(newest_snapshot_version);
    file.fixed<std::uint64_t>(packed.size());
    file.bytes += packed;
    const auto* const bytes = reinterpret_cast<const Bytef*>(file.bytes.data());
    file.fixed(static_cast<std::uint32_t>(crc32_z(0, bytes, file.bytes.size())));
    return std::move(file.bytes);
}

std::string payload_of(std::string_view file) {
    replay::Input in(file.substr(replay::snapshot_signature.size() + sizeof newest_snapshot_version));
    const std::string_view packed = in.raw(in.fixed<std::uint64_t>());
    std::string payload(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
    ZSTD_decompress(payload.data(), payload.size(), packed.data(), packed.size());
    return payload;
}

std::string mutate_snapshot(std::string_view input, Dice& dice) {
    const auto as_bytes = [&] {
        std::string bytes(input);
        mutate_bytes(bytes, dice);
        return bytes;
    };
    if (is_snapshot_file(input) || dice.one_in(8)) return as_bytes();
    try {
        replay::Schema schema;
        return mutate_described(input, schema, dice);
    } catch (const replay::Unreadable&) {
        return as_bytes();
    }
}

bool run_snapshot(Standby& standby, std::string_view input) {
    const auto file = write_in_sandbox("a.snap", is_snapshot_file(input) ? std::string(input) : seal_snapshot(input));
    if (const auto differences = diff_files(file, sandbox() / "seed.snap"); !differences)
        require_clear({differences.error()}, Precision::File);
    else
        for (const Difference& each : *differences) require_printable(each.text());

    Game* const game = standby.attempt([&](App& app) {
        const Diagnostics problems = load_snapshot(app, file);
        require_clear(problems, Precision::File);
        return !has_errors(problems);
    });
    if (!game) return false;
    game->check_saved_scene();
    game->play_or_fail(2);
    dump(game->app);
    encode_snapshot(game->app, Snapshot(game->app));
    return true;
}

std::string snapshot_after(std::uint64_t frames, std::string_view scene) {
    Game game(scene);
    game.play(frames, script_of(busy_input()));
    return encode_snapshot(game.app, Snapshot(game.app));
}

} // namespace

Target snapshot_target() {
    std::vector<std::string> seeds{snapshot_after(0, sample("examples/harbour/main.scene"))};
    write_in_sandbox("seed.snap", seeds.front());
    seeds.push_back(payload_of(seeds.front()));
    for (const auto& file : files_in("fuzz/seeds", ".scene"))
        seeds.push_back(payload_of(snapshot_after(3, sample(file))));
    for (const std::string& scene : everything_in_parts()) seeds.push_back(payload_of(snapshot_after(3, scene)));
    const auto standby = std::make_shared<Standby>(reactive_scene());
    return {std::move(seeds), mutate_snapshot, [standby](auto input) { return run_snapshot(*standby, input); }};
}

} // namespace orrery::fuzz
