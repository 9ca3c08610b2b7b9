#include <orrery/scene/file_writer.hpp>
#include <orrery/scene/files.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>
#include <vector>

namespace orrery {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    ~Descriptor() { reset(-1); }

    int get() const { return number_; }
    void reset(int number) {
        if (number_ >= 0) ::close(number_);
        number_ = number;
    }
    /// A network file system may report a full disk only here.
    bool close() { return ::close(std::exchange(number_, -1)) == 0; }

private:
    int number_;
};

std::unexpected<Diagnostic> failure(const fs::path& path, std::string message) {
    return std::unexpected(Diagnostic{.file = path.string(), .message = std::move(message)});
}

std::unexpected<Diagnostic> system_failure(const fs::path& path, const char* action) {
    const int code = errno;
    return failure(path, std::string("cannot ") + action + " it: " + std::generic_category().message(code));
}

/// `expected` is only a guess: a pipe gives none, and a file may grow.
std::expected<std::string, Diagnostic> read_rest(int file, std::size_t expected, const fs::path& path) {
    // The spare room lets the last read see the end, and lets a parser pad the text, without a copy.
    constexpr std::size_t spare = 4096, largest_piece = std::size_t{16} << 20;
    // In pieces, as one string that doubled would take three times the limit to find that a pipe is past it.
    std::vector<std::string> pieces(1);
    std::size_t total = 0;
    while (std::max(total, expected) <= max_file_size) {
        if (total != 0 && pieces.back().size() == pieces.back().capacity())
            pieces.emplace_back().reserve(std::min(total, largest_piece));
        std::string& piece = pieces.back();
        if (total == 0) piece.reserve(expected + spare);
        const std::size_t had = piece.size();
        ssize_t got = 0;
        piece.resize_and_overwrite(piece.capacity(), [&](char* data, std::size_t size) {
            got = ::read(file, data + had, size - had);
            return had + std::max<ssize_t>(got, 0);
        });
        if (got < 0 && errno != EINTR) return system_failure(path, "read");
        total += piece.size() - had;
        if (got != 0) continue;

        if (pieces.size() == 1) return std::move(piece);
        std::string whole;
        whole.reserve(total + spare);
        for (std::string& each : pieces) whole += std::exchange(each, {});
        return whole;
    }
    return failure(path, "the file is larger than the limit of 1 GiB");
}

bool write_all(int file, std::string_view content) {
    while (!content.empty()) {
        const ssize_t written = ::write(file, content.data(), content.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) content.remove_prefix(written);
    }
    return true;
}

struct Target {
    fs::path path;
    bool direct = false;
    std::optional<mode_t> permissions;
};

std::expected<Target, Diagnostic> find_target(const fs::path& path) {
    Target target{.path = path};
    struct stat facts{};
    if (::stat(path.c_str(), &facts) == 0) {
        if (S_ISDIR(facts.st_mode)) return failure(path, "cannot write it: it is a folder");
        if (::access(path.c_str(), W_OK) != 0) return system_failure(path, "write");
        target.direct = !S_ISREG(facts.st_mode);
        target.permissions = facts.st_mode & 0777;
    } else if (errno != ENOENT || !path.has_filename()) {
        return system_failure(path, "write");
    }
    std::error_code ignored;
    while (!target.direct && fs::is_symlink(target.path, ignored)) {
        const fs::path folder = fs::canonical(fs::absolute(target.path).parent_path(), ignored);
        // /dev/stdout leads through /proc to a file that is already open, and a rename would cut its reader off.
        if (folder.native().starts_with("/proc/"))
            target.direct = true;
        else
            target.path = folder / fs::read_symlink(target.path, ignored);
    }
    return target;
}

/// Whether `path` still leads to that open file.
bool is_at(int file, const fs::path& path) {
    struct stat opened{}, named{};
    return ::fstat(file, &opened) == 0 && ::lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

/// A new file beside a target, removed unless it takes the target's place. It is locked while it is written, so one
/// that has no lock was left by a process that died, and the next draft in that folder takes its name.
class Draft {
public:
    explicit Draft(const fs::path& target) {
        for (unsigned number = 0; !exists_; ++number) {
            path_ = target.parent_path() / (".orrery-" + std::to_string(number) + ".tmp");
            remove_if_abandoned();
            file.reset(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
            if (file.get() < 0 && errno != EEXIST) return;
            // Until it is locked, another writer may take it for abandoned. Some file systems have no locks.
            exists_ = file.get() >= 0 &&
                      (::flock(file.get(), LOCK_EX | LOCK_NB) == 0 ? is_at(file.get(), path_) : errno != EWOULDBLOCK);
        }
    }
    ~Draft() {
        if (exists_) ::unlink(path_.c_str());
    }

    /// The file stays open, and so locked. Later calls only flush it.
    bool replace(const fs::path& target) {
        if (::fsync(file.get()) != 0 || (exists_ && ::rename(path_.c_str(), target.c_str()) != 0)) return false;
        exists_ = false;
        return true;
    }

    Descriptor file;

private:
    void remove_if_abandoned() const {
        const Descriptor old(::open(path_.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
        if (old.get() >= 0 && ::flock(old.get(), LOCK_EX | LOCK_NB) == 0 && is_at(old.get(), path_))
            ::unlink(path_.c_str());
    }

    fs::path path_;
    bool exists_ = false;
};

} // namespace

std::expected<std::string, Diagnostic> read_file(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat facts{};
    if (file.get() < 0 || ::fstat(file.get(), &facts) != 0) return system_failure(path, "read");
    if (S_ISDIR(facts.st_mode)) return failure(path, "expected a file, found a folder");
    try {
        return read_rest(file.get(), static_cast<std::size_t>(facts.st_size), path);
    } catch (const std::bad_alloc&) {
        return failure(path, "there is not enough memory to read it");
    }
}

struct FileWriter::State {
    fs::path path, target;
    /// None if it is written directly.
    std::optional<Draft> draft;
    Descriptor direct;

    int file() const { return (draft ? draft->file : direct).get(); }
};

FileWriter::FileWriter(std::unique_ptr<State> state) : state_(std::move(state)) {}
FileWriter::FileWriter(FileWriter&&) noexcept = default;
FileWriter::~FileWriter() = default;

std::expected<FileWriter, Diagnostic> FileWriter::open(const fs::path& path) {
    const auto target = find_target(path);
    if (!target) return std::unexpected(target.error());
    auto state = std::make_unique<State>();
    state->path = path;
    state->target = target->path;
    if (target->direct)
        state->direct.reset(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    else
        state->draft.emplace(target->path);
    if (state->file() < 0) return system_failure(path, "write");
    // Some file systems have no permissions, which is no reason to lose the content.
    if (state->draft && target->permissions) ::fchmod(state->file(), *target->permissions);
    return FileWriter(std::move(state));
}

std::expected<void, Diagnostic> FileWriter::write(std::string_view piece) {
    if (!write_all(state_->file(), piece)) return system_failure(state_->path, "write");
    return {};
}

std::expected<void, Diagnostic> FileWriter::publish() {
    if (state_->draft && !state_->draft->replace(state_->target)) return system_failure(state_->path, "write");
    return {};
}

std::expected<void, Diagnostic> FileWriter::finish(std::string_view header) {
    State& state = *state_;
    const bool done = state.draft ? ::lseek(state.file(), 0, SEEK_SET) == 0 && write_all(state.file(), header) &&
                                        state.draft->replace(state.target)
                                  : state.direct.close();
    if (!done) return system_failure(state.path, "write");
    return {};
}

std::expected<void, Diagnostic> write_file(const fs::path& path, std::string_view content) {
    auto writer = FileWriter::open(path);
    if (!writer) return std::unexpected(writer.error());
    return writer->write(content).and_then([&] { return writer->finish(); });
}

std::expected<void, Diagnostic> check_writable(const fs::path& path) {
    const auto target = find_target(path);
    if (!target) return std::unexpected(target.error());
    if (target->direct) return {};
    const Draft draft(target->path);
    if (draft.file.get() < 0) return system_failure(path, "write");
    return {};
}

} // namespace orrery
