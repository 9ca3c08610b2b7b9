#include "document/recovery.hpp"

#include <orrery/app/log.hpp>
#include <orrery/app/user_folder.hpp>
#include <orrery/reflect/hash.hpp>
#include <orrery/scene/files.hpp>

#include <charconv>
#include <utility>

namespace orrery::editor {
namespace {

namespace fs = std::filesystem;

// The file is this, the scene's length and a line end, then the bytes of the scene and those of the project.
constexpr std::string_view recovery_heading = "orrery recovery ";

/// How many editors on one file can have their work kept.
constexpr std::uint64_t most_recoveries = 32;

std::uint64_t recovery_number(const fs::path& scene) {
    std::error_code ignored;
    reflect::Hasher hasher;
    hasher.add_text(fs::weakly_canonical(scene, ignored).string());
    return hasher.value();
}

std::expected<void, Diagnostic> write_recovery(const fs::path& file, const Draft& draft) {
    const std::string scene = draft.scene_bytes();
    std::error_code ignored;
    fs::create_directories(file.parent_path(), ignored);
    return write_file(file, std::format("{}{}\n", recovery_heading, scene.size()) + scene + draft.project_bytes());
}

} // namespace

fs::path default_recovery_folder() {
    return in_user_folder(UserFolder::State, "recovery");
}

Recovery::Recovery(const fs::path& folder, const Document& document)
    : packages_(document.contents().project["packages"]), revision_(document.revision()) {
    if (folder.empty()) return;
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    // Of the places that no living editor has, the first with work in it, or else the first.
    const std::uint64_t first = recovery_number(document.file());
    for (std::uint64_t place = 0; place < most_recoveries && !offered_; ++place) {
        fs::path file = folder / std::format("{:016x}.recovery", first + place);
        const bool has_work = fs::exists(file, ignored);
        if (claim_ && !has_work) continue;
        auto claim = std::make_unique<Claim>(folder, first + place);
        if (claim->contested()) continue;
        claim_ = std::move(claim);
        file_ = std::move(file);
        offered_ = has_work;
    }
    if (!claim_) log::warning("unsaved work will not survive a crash: too many editors have this file open");
}

std::expected<void, Diagnostic> Recovery::restore(Document& document) {
    offered_ = false;
    const auto bytes = read_file(file_);
    if (!bytes) return std::unexpected(bytes.error());
    const std::size_t start = bytes->find('\n') + 1;
    std::size_t length = SIZE_MAX;
    if (bytes->starts_with(recovery_heading) && start != 0)
        std::from_chars(bytes->data() + recovery_heading.size(), bytes->data() + start, length);
    if (length > bytes->size() - start)
        return std::unexpected(Diagnostic{.file = file_.string(), .message = "the recovery file is damaged"});
    std::error_code ignored;
    return document.adopt(bytes->substr(start, length), bytes->substr(start + length),
                          fs::last_write_time(file_, ignored));
}

void Recovery::discard() {
    finish();
    offered_ = false;
    std::error_code ignored;
    fs::remove(file_, ignored);
}

void Recovery::follow(const Document& document) {
    using namespace std::chrono_literals;
    if (const Value& packages = document.contents().project["packages"]; packages != packages_) {
        packages_ = packages;
        return write_now(document);
    }
    if (writing_.valid() && writing_.wait_for(0s) != std::future_status::ready) return;
    finish();
    if (!document.modified() || std::chrono::steady_clock::now() >= not_before_) start(document);
}

void Recovery::write_now(const Document& document) {
    finish();
    start(document);
    finish();
}

void Recovery::start(const Document& document) {
    if (file_.empty() || offered_ || std::exchange(revision_, document.revision()) == document.revision()) return;
    // A scene that could not be read is shown empty, and that must never be offered in its place.
    if (!document.modified() || !document.unreadable().empty()) return discard();
    // A large scene takes long to write, and is written less often.
    not_before_ =
        std::chrono::steady_clock::now() + std::chrono::seconds(1 + document.contents().order.size() / 20'000);
    writing_ = std::async(std::launch::async, write_recovery, file_, document.draft());
}

void Recovery::finish() {
    if (!writing_.valid()) return;
    if (const auto written = writing_.get(); !written && !std::exchange(has_complained_, true))
        log::warning("unsaved work will not survive a crash: {}", written.error().text());
}

} // namespace orrery::editor
