#include "archive/value_writer.hpp"
#include "recording/chunks.hpp"
#include "recording/hash_ledger.hpp"
#include "recording/inbox_filter.hpp"
#include "recording/tape.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/ecs/frame_observer.hpp>
#include <orrery/replay/run_recorder.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/file_writer.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/player_data.hpp>

namespace orrery {
namespace {

FileWriter open_recording(const std::filesystem::path& path) {
    std::expected<FileWriter, Diagnostic> opened = FileWriter::open(path);
    if (!opened) throw Error(opened.error().placed_message());
    return std::move(*opened);
}

void require_written(const std::expected<void, Diagnostic>& result) {
    if (!result) throw Error(result.error().message);
}

} // namespace

class RunRecorder::Observer final : public FrameObserver {
public:
    Observer(App& app, const std::filesystem::path& path, RecordOptions options)
        : FrameObserver(app.world()),
          app_(app),
          name_(path.string()),
          file_(open_recording(path)),
          filter_(app.catalog(), "the recording"),
          setup_(options.setup ? std::move(*options.setup) : RunSetup::of(app)),
          snapshot_(std::move(options.snapshot)) {}

    bool begun() const { return written_ != 0; }

    bool finish() {
        attempt([this] {
            if (!begun()) start();
            if (!in_frame_) write(ChunkKind::Close, {});
            require_written(file_->finish());
        });
        file_.reset();
        return !failed_;
    }

private:
    using ChunkKind = replay::ChunkKind;
    using Output = replay::Output;

    std::uint64_t now() const { return app_.world().time().frame; }

    void before_frame(double& dt) override {
        if (file_ && begun() && now() != frame_) {
            // A rewinder may yet come back to where the recording is.
            if (app_.world().resource<RunControl>().replaying) return;
            log::warning("{}: the recording ends with frame {}, as the world was then taken to another", name_, frame_);
            finish();
        }
        attempt([&] {
            if (!begun()) start();
            write_begin(dt);
        });
        in_frame_ = true;
    }

    void handed_in(std::string_view name, const void* event) override {
        if (!in_frame_) return;
        attempt([&] {
            const std::optional<std::size_t> place = filter_.admit(name, now());
            if (!place) return;
            Output out;
            out.text(name);
            describe(out, *app_.catalog().events()[*place].type, event);
            write(ChunkKind::Event, out);
        });
    }

    void after_frame(bool succeeded) override {
        if (!std::exchange(in_frame_, false)) return;
        attempt([&] {
            using enum replay::FrameOutcome;
            const bool began = std::exchange(frame_, now()) != now();
            Output out;
            out.fixed(!began ? NeverBegan : succeeded ? Succeeded : Threw);
            if (began) add_hashes(out);
            write(ChunkKind::End, out);
        });
    }

    // Only now have the services started, and the loop had its say.
    void start() {
        World& world = app_.world();
        frame_ = now();
        replay::TapeHeader header{.setup = setup_, .fullscreen = world.resource<RunControl>().fullscreen};
        if (PlayerData* const data = world.try_resource<PlayerData>()) data->show(header.player_data = data->values());
        if (snapshot_.empty() && frame_ != 0) {
            if (!SavedState::of(app_).is_whole())
                log::warning("{}: it starts from a snapshot, which lacks some state, such as scripts'", name_);
            snapshot_ = encode_snapshot(app_, Snapshot(app_));
        }
        Output out;
        describe(out, reflect::type_of<replay::TapeHeader>(), &header);
        write(ChunkKind::Header, out);

        out = {};
        out.number(frame_);
        out.number(state_hash_version);
        out.text(std::exchange(snapshot_, {}));
        add_hashes(out);
        write(ChunkKind::Start, out);
        require_written(file_->publish());
    }

    void write_begin(double dt) {
        const TimeSettings& settings = app_.world().resource<TimeSettings>();
        Output length, pace, out;
        length.fixed(dt);
        pace.fixed(settings.scale);
        pace.number(settings.paused);
        pace.fixed(settings.fixed_step);
        pace.fixed(settings.max_fixed_steps);

        std::uint8_t flags = 0;
        if (std::exchange(last_length_, length.bytes) != length.bytes) flags |= replay::BeginFlags::length;
        if (std::exchange(last_pace_, pace.bytes) != pace.bytes) flags |= replay::BeginFlags::settings;
        out.fixed(flags);
        if (flags & replay::BeginFlags::length) out.bytes += length.bytes;
        if (flags & replay::BeginFlags::settings) out.bytes += pace.bytes;
        write(ChunkKind::Begin, out);
    }

    void describe(Output& out, const reflect::Type& type, const void* object) {
        const std::uint32_t number = schema_.declare(type);
        Output value;
        replay::ValueWriter(schema_, value).write(type, object);
        schema_.write_new(out);
        out.number(number);
        out.bytes += value.bytes;
    }

    void add_hashes(Output& out) {
        const StateHash hash = StateHash::of(app_);
        out.fixed(hash.whole());
        ledger_.write(hash, out);
    }

    void write(ChunkKind kind, const Output& content) {
        const std::string bytes = chunks_.wrap(kind, content.bytes);
        if (bytes.size() > max_file_size - written_) throw Error("it has reached the limit of 1 GiB");
        require_written(file_->write(bytes));
        written_ += bytes.size();
    }

    template <class F>
    void attempt(const F& step) {
        if (!file_) return;
        try {
            step();
        } catch (const Error& error) {
            log::error("{}: {}; nothing is recorded from frame {} on", name_, error.what(), now() + !in_frame_);
            failed_ = true;
            file_.reset();
        }
    }

    App& app_;
    std::string name_;
    /// None once it has ended.
    std::optional<FileWriter> file_;
    replay::InboxFilter filter_;
    RunSetup setup_;
    std::string snapshot_;
    replay::ChunkWriter chunks_;
    replay::SchemaWriter schema_;
    replay::HashLedger ledger_;
    std::string last_length_, last_pace_;
    std::size_t written_ = 0;
    /// The last that was recorded.
    std::uint64_t frame_ = 0;
    bool in_frame_ = false, failed_ = false;
};

RunRecorder::RunRecorder(App& app, const std::filesystem::path& path, RecordOptions options)
    : observer_(std::make_unique<Observer>(app, path, std::move(options))) {}

RunRecorder::~RunRecorder() {
    if (observer_->begun()) observer_->finish();
}

bool RunRecorder::finish() {
    return observer_->finish();
}

} // namespace orrery
