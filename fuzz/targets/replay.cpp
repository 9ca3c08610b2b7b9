// A recording. An input is its chunks, each a kind, a size and a content, which get their checksums here; or, if it has
// the signature, a file. One that is accepted is played.
#include "harness/checks.hpp"
#include "harness/game.hpp"
#include "harness/samples.hpp"
#include "harness/sandbox.hpp"
#include "mutation/archive_mutator.hpp"
#include "mutation/extremes.hpp"
#include "recording/chunks.hpp"
#include "recording/tape.hpp"
#include "signatures.hpp"
#include "targets/target.hpp"

#include <orrery/replay/replayer.hpp>
#include <orrery/replay/run_recorder.hpp>

#include <algorithm>

namespace orrery::fuzz {
namespace {

using replay::ChunkKind;
using Chunks = std::vector<std::pair<ChunkKind, std::string>>;

bool is_recording_file(std::string_view input) {
    return input.starts_with(replay::recording_signature[0]);
}

Chunks chunks_of(std::string_view input) {
    Chunks chunks;
    for (replay::Input in(input); in.rest().size() >= 3;) {
        const auto kind = in.fixed<ChunkKind>();
        const std::size_t size = in.fixed<std::uint16_t>();
        chunks.emplace_back(kind, in.raw(std::min(size, in.rest().size())));
    }
    return chunks;
}

std::string input_of(const Chunks& chunks) {
    replay::Output out;
    for (const auto& [kind, content] : chunks) {
        out.fixed(kind);
        out.fixed(static_cast<std::uint16_t>(content.size()));
        out.bytes += content;
    }
    return std::move(out.bytes);
}

std::string odd_frame(Dice& dice) {
    const auto seconds = [&] { return dice.one_in(2) ? any_real(dice) : 0.01; };
    replay::Output out;
    out.fixed<std::uint8_t>(replay::BeginFlags::length | replay::BeginFlags::settings);
    out.fixed(seconds());
    out.fixed(seconds());
    out.number(dice.one_in(8));
    out.fixed(seconds());
    out.fixed(static_cast<std::uint32_t>(dice.below(6)));
    return std::move(out.bytes);
}

/// Changes the value in a Header or an Event, whose types may be in the chunks before it. False if it is damaged.
bool mutate_value_in(Chunks& chunks, std::string& chosen, Dice& dice) try {
    replay::Schema schema;
    for (auto& [kind, content] : chunks) {
        if (kind != ChunkKind::Header && kind != ChunkKind::Event) continue;
        replay::Input in(content);
        if (kind == ChunkKind::Event) in.text();
        if (&content == &chosen) {
            content = content.substr(0, content.size() - in.rest().size()) + mutate_described(in.rest(), schema, dice);
            return true;
        }
        schema.read_more(in);
    }
    return false;
} catch (const replay::Unreadable&) {
    return false;
}

std::string mutate_recording(std::string_view input, Dice& dice) {
    Chunks chunks = is_recording_file(input) ? Chunks() : chunks_of(input);
    if (chunks.empty()) {
        std::string bytes(input);
        mutate_bytes(bytes, dice);
        return bytes;
    }
    auto& [kind, content] = dice.one_in(8) ? chunks.front() : dice.pick(chunks);
    if (dice.one_in(10))
        mutate_list(chunks, dice);
    else if (kind == ChunkKind::Begin && dice.one_in(2))
        content = odd_frame(dice);
    else if (dice.one_in(5) || !mutate_value_in(chunks, content, dice))
        mutate_bytes(content, dice);
    return input_of(chunks);
}

bool run_recording(Standby& standby, std::string_view input) {
    std::string file(is_recording_file(input) ? input : "");
    if (replay::ChunkWriter writer; file.empty())
        for (const auto& [kind, content] : chunks_of(input)) file += writer.wrap(kind, content);
    const auto recording = Recording::parse(std::move(file), "a.replay");
    if (!recording) {
        require_clear({recording.error()}, Precision::File);
        return false;
    }

    Game& game = standby.fresh();
    recording->setup().apply(game.app);
    const std::uint64_t hash = game.app.hash();
    std::optional<Replayer> replayer;
    try {
        replayer.emplace(game.app, *recording);
    } catch (const Error& error) {
        require(std::string_view(error.what()).starts_with("a.replay: "), "a refusal names the file", error.what());
        require(game.app.hash() == hash, "a refusal changes nothing");
        return false;
    }
    // Past a divergence too, as a loop may go on.
    const auto& frames = recording->tape().frames;
    const auto is_long = [](const auto& frame) { return frame.settings.max_fixed_steps > most_fixed_steps; };
    game.play_or_fail(std::min<std::uint64_t>(std::ranges::find_if(frames, is_long) - frames.begin(), 8));
    if (replayer->divergence()) require_printable(replayer->divergence()->text());
    game.check_dump();
    return true;
}

/// From after that many frames. Unless that is 0, it starts with a snapshot.
std::string recording_from(std::uint64_t start) {
    Game game(reactive_scene());
    game.play(start);
    RunRecorder recorder(game.app, sandbox() / "seed.replay");
    game.play(5, script_of(busy_input()));
    require(recorder.finish(), "a seed is recorded");
    return sample(sandbox() / "seed.replay");
}

} // namespace

Target replay_target() {
    const std::string files[] = {recording_from(0), recording_from(1)};
    std::vector<std::string> seeds{files[0]};
    for (const std::string& file : files) {
        Chunks chunks;
        replay::ChunkReader reader(file);
        while (const auto chunk = reader.next()) chunks.emplace_back(chunk->kind, chunk->content);
        seeds.push_back(input_of(chunks));
    }
    const auto standby = std::make_shared<Standby>(reactive_scene());
    return {std::move(seeds), mutate_recording, [standby](auto input) { return run_recording(*standby, input); }};
}

} // namespace orrery::fuzz
