#include "archive/value_reader.hpp"
#include "recording/chunks.hpp"
#include "recording/hash_ledger.hpp"
#include "recording/tape.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/reflect/type_of.hpp>
#include <orrery/replay/recording.hpp>
#include <orrery/scene/files.hpp>

#include <format>

namespace orrery {
namespace replay {
namespace {

class TapeReader {
public:
    explicit TapeReader(Tape& tape) : tape_(tape), chunks_(tape.bytes) {}

    void read() {
        read_header(opening(ChunkKind::Header));
        read_start(opening(ChunkKind::Start));
        while (!tape_.closed) {
            const std::optional<ChunkReader::Chunk> chunk = chunks_.next();
            if (!chunk) return;
            const bool inside = chunk->kind == ChunkKind::Event || chunk->kind == ChunkKind::End;
            if (inside != in_frame_) throw_damaged("a chunk is out of place");
            const Input in(chunk->content);
            switch (chunk->kind) {
            case ChunkKind::Begin: read_begin(in); break;
            case ChunkKind::Event: read_event(in); break;
            case ChunkKind::End: read_end(in); break;
            case ChunkKind::Close: tape_.closed = true; break;
            default: throw_damaged("a chunk is out of place");
            }
        }
        if (!chunks_.at_end()) throw_damaged("there is more after its end");
    }

private:
    Input opening(ChunkKind kind) {
        const std::optional<ChunkReader::Chunk> chunk = chunks_.next();
        if (!chunk) throw Unreadable("it is cut off before its first frame");
        if (chunk->kind != kind) throw_damaged("a chunk is out of place");
        return Input(chunk->content);
    }

    void read_header(Input in) {
        tape_.schema.read_more(in);
        const std::uint64_t type = in.number();
        ValueReader(tape_.schema, nullptr).read(in, type, "header", reflect::type_of<TapeHeader>(), &tape_.header);
        const ScreenSize size = tape_.header.setup.screen_size.value_or(ScreenSize());
        if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_screen_side)
            throw_damaged("the screen's size is out of range");
    }

    void read_start(Input in) {
        tape_.start = in.number();
        if (tape_.start > INT64_MAX) throw_damaged("its first frame is out of range");
        tape_.hash_version = in.number();
        tape_.snapshot = in.text();
        tape_.start_hashes = read_hashes(in);
    }

    void read_begin(Input in) {
        const auto flags = in.fixed<std::uint8_t>();
        if (flags & BeginFlags::length) dt_ = in.fixed<double>();
        if (flags & BeginFlags::settings)
            settings_ = {in.fixed<double>(), in.number() != 0, in.fixed<double>(), in.fixed<std::uint32_t>()};
        tape_.frames.push_back({.dt = dt_, .settings = settings_, .first_event = tape_.events.size()});
        in_frame_ = true;
    }

    void read_event(Input in) {
        const std::string_view key = in.text();
        tape_.schema.read_more(in);
        const std::uint64_t type = in.number();
        tape_.events.push_back({key, type, in.rest()});
        ++tape_.frames.back().events;
    }

    void read_end(Input in) {
        in_frame_ = false;
        const auto outcome = in.fixed<FrameOutcome>();
        if (outcome == FrameOutcome::NeverBegan) return tape_.frames.pop_back();
        tape_.frames.back().threw = outcome != FrameOutcome::Succeeded;
        tape_.frames.back().hashes = read_hashes(in);
    }

    Tape::Hashes read_hashes(Input& in) {
        const Tape::Hashes hashes{in.fixed<std::uint64_t>(), in.rest()};
        ledger_.read(in); // so that it cannot fail later
        return hashes;
    }

    Tape& tape_;
    ChunkReader chunks_;
    HashLedger ledger_;
    double dt_ = 0;
    TimeSettings settings_;
    bool in_frame_ = false;
};

} // namespace
} // namespace replay

std::expected<Recording, Diagnostic> Recording::open(const std::filesystem::path& path) {
    return read_file(path).and_then([&](std::string bytes) { return parse(std::move(bytes), path.string()); });
}

std::expected<Recording, Diagnostic> Recording::parse(std::string bytes, std::string name) {
    const auto tape = std::make_shared<replay::Tape>();
    tape->name = std::move(name);
    tape->bytes = std::move(bytes);
    try {
        replay::TapeReader(*tape).read();
    } catch (const replay::Unreadable& error) {
        return std::unexpected(Diagnostic{.file = tape->name, .message = error.what()});
    } catch (const std::bad_alloc&) {
        return std::unexpected(Diagnostic{.file = tape->name, .message = "there is not enough memory to read it"});
    }
    return Recording(tape);
}

const RunSetup& Recording::setup() const {
    return tape_->header.setup;
}

std::uint64_t Recording::start() const {
    return tape_->start;
}

std::uint64_t Recording::end() const {
    return tape_->start + tape_->frames.size();
}

double Recording::length_of(std::uint64_t frame) const {
    if (frame <= start() || frame > end()) throw Error(std::format("the recording has no frame {}", frame));
    return tape_->frames[frame - start() - 1].dt;
}

bool Recording::cut_short() const {
    return !tape_->closed;
}

std::string_view Recording::snapshot() const {
    return tape_->snapshot;
}

} // namespace orrery
