#include "run/continuity.hpp"

#include "print_briefly.hpp"

#include <orrery/app/log.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/files.hpp>

namespace orrery::cli {
namespace {

void check_clashes(const RunOptions& options) {
    const auto refuse = [](bool given, const char* option, const char* other, const char* reason) {
        if (given) throw UsageError(std::format("{} cannot be used with {}: {}", option, other, reason));
    };
    if (!options.replay.empty()) {
        refuse(!options.load.empty(), "--load", "--replay", "a recording has the snapshot that it starts from");
        refuse(!options.input.empty(), "--input", "--replay", "a recording has its input");
        refuse(options.seed.has_value(), "--seed", "--replay", "a recording has its seed");
        refuse(options.dt.has_value(), "--dt", "--replay", "a recording has the length of each frame");
        refuse(options.debug, "--debug", "--replay", "the game can see it, and a recording says whether it was on");
    }
    refuse(options.seed && !options.load.empty(), "--seed", "--load", "a snapshot has its seed");
    if (options.save_every && (options.save.empty() || options.save == "-"))
        throw UsageError("--save-every: name the file with --save");
    if (options.record == "-") throw UsageError("--record: expected a file, as it is written while the game runs");
}

} // namespace

Continuity::Continuity(App& app, const RunOptions& options, const Outputs& outputs, const Console& console)
    : app_(app), options_(options), outputs_(outputs), console_(console) {
    check_clashes(options);
    if (!options.load.empty()) outputs.protect(options.load, "the snapshot that is loaded", "--save");
    if (!options.replay.empty()) outputs.protect(options.replay, "the recording that is played");
    setup_ = {.screen_size = options.size, .debug = options.debug, .disabled = options.disabled};
    if (options.load.empty()) setup_.seed = options.seed.value_or(0);
}

bool Continuity::read() {
    const auto take = [this](auto result, auto& place) {
        if (result)
            place = std::move(*result);
        else
            console_.err << result.error().text() << '\n';
        return result.has_value();
    };
    if (!options_.load.empty()) return take(read_file(options_.load), snapshot_);
    if (options_.replay.empty()) return true;
    if (!take(Recording::open(options_.replay), recording_) || !recording_) return false;

    setup_ = recording_->setup();
    setup_.disabled.append_range(options_.disabled);
    const std::string name = reflect::printable(options_.replay);
    if (recording_->cut_short())
        console_.err << std::format("note: {} was cut short, and plays up to frame {}\n", name, recording_->end());
    if (options_.frames > recording_->end() - recording_->start())
        console_.err << std::format("note: {} ends with frame {}, and the game goes on\n", name, recording_->end());
    return true;
}

std::optional<std::uint64_t> Continuity::frames() const {
    return recording_ && !options_.frames ? recording_->end() - recording_->start() : options_.frames;
}

bool Continuity::wanted() const {
    return !options_.load.empty() || !options_.save.empty() || !options_.record.empty() || !options_.replay.empty();
}

bool Continuity::restore() {
    Diagnostics problems;
    const std::optional<Snapshot> snapshot = decode_snapshot(app_, snapshot_, options_.load, problems);
    if (options_.strict) promote_warnings(problems);
    print_briefly(problems, console_, "");
    if (!snapshot || has_errors(problems)) return false;
    snapshot->restore(app_);
    setup_.apply(app_);
    return true;
}

bool Continuity::begin() {
    try {
        if (!options_.load.empty() && !restore()) return false;
        if (recording_) {
            snapshot_ = options_.record.empty() ? "" : recording_->snapshot();
            replayer_.emplace(app_, *recording_);
            if (!recording_->snapshot().empty()) RunSetup{.disabled = options_.disabled}.apply(app_);
        }
        if (!options_.record.empty())
            recorder_.emplace(app_, options_.record, RecordOptions{.setup = setup_, .snapshot = std::move(snapshot_)});
    } catch (const Error& error) {
        log::error("{}", error.what());
        return false;
    }
    snapshot_ = std::string();
    if (options_.save_every) periodic_.emplace(options_.save, *options_.save_every);
    save_is_due_ = !options_.save.empty();
    return true;
}

double Continuity::after_frame(double dt) {
    if (periodic_) periodic_->save_if_due(app_);
    const std::uint64_t frame = app_.world().time().frame;
    // No hash covers the wish to quit, and the loop would end as if the replay had gone well.
    if (recording_ && frame < recording_->end() && goes_on() && app_.world().resource<RunControl>().quit)
        log::error("{}: frame {} differs from the recording in that the game quit; it was recorded up to frame {}",
                   options_.replay, frame, recording_->end());
    return recording_ && frame > recording_->start() && frame <= recording_->end() ? recording_->length_of(frame) : dt;
}

bool Continuity::save() {
    periodic_.reset();
    // While the services run, as a recording with no frames takes its first hash here.
    if (recorder_) recorder_->finish();
    if (!std::exchange(save_is_due_, false)) return true;
    if (!SavedState::of(app_).is_whole())
        log::info("note: {} does not hold scripts' variables; --record keeps a run exactly", options_.save);
    try {
        return outputs_.write(options_.save, encode_snapshot(app_, Snapshot(app_)));
    } catch (const Error& error) {
        log::error("{}: {}", options_.save, error.what());
        return false;
    }
}

void Continuity::end() {
    periodic_.reset();
    recorder_.reset();
    if (save_is_due_) log::info("note: the state is not saved in {}, as its last frame failed", options_.save);
    if (replayer_ && replayer_->divergence()) log::error("{}: {}", options_.replay, replayer_->divergence()->text());
}

} // namespace orrery::cli
