#pragma once

#include <orrery/assets.hpp>
#include <orrery/scene/asset_paths.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

namespace orrery {

/// The files of one kind. Threads that ask for one file wait for a single reading, and hold up nobody else.
template <class T>
class Shelf {
public:
    using Handle = std::shared_ptr<const T>;
    using Read = std::function<std::expected<Handle, Diagnostic>(const std::filesystem::path&)>;

    Shelf(std::string_view kind, AssetPaths& paths, Read read) : kind_(kind), paths_(paths), read_(std::move(read)) {}

    /// By a path as content gives it. Null, and logged once, if it is missing or damaged.
    Handle get(std::string_view path) {
        Entry* const entry = entry_named(path);
        if (!entry) return nullptr;
        const std::scoped_lock lock(entry->mutex);
        Handle handle = fill(*entry);
        if (!handle && !std::exchange(entry->logged, true)) entry->failure->log();
        return handle;
    }

    /// By a file's own path. A failure is the caller's to report.
    std::expected<Handle, Diagnostic> open(const std::filesystem::path& file) {
        std::unique_lock shelf_lock(mutex_);
        Entry& entry = entry_of(file);
        shelf_lock.unlock();
        const std::scoped_lock lock(entry.mutex);
        if (Handle handle = fill(entry)) return handle;
        return std::unexpected(*entry.failure);
    }

    std::size_t size() const {
        const std::scoped_lock lock(mutex_);
        return std::ranges::count_if(by_file_, [](const auto& item) { return !item.second.held.expired(); });
    }

    void release_unused() {
        const std::scoped_lock lock(mutex_);
        std::erase_if(lingering_, [](Lingering& one) {
            if (one.handle.use_count() > 1) one.entry->idle_frames = 0;
            return one.entry->idle_frames++ == Assets::linger_frames;
        });
    }

private:
    /// Never removed, so that a second reading is known as one. Its mutex is taken before the shelf's.
    struct Entry {
        std::mutex mutex;
        std::filesystem::path file;
        /// Written under both mutexes.
        std::weak_ptr<const T> held;
        bool was_read = false;
        std::atomic<int> idle_frames = 0;
        std::optional<Diagnostic> failure;
        std::size_t failed_in_revision = 0;
        bool logged = false;
    };
    struct Lingering {
        Handle handle;
        Entry* entry;
    };

    Entry* entry_named(std::string_view path) {
        const std::scoped_lock lock(mutex_);
        if (const std::size_t now = paths_.revision(); std::exchange(revision_, now) != now) by_path_.clear();
        if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
        const std::filesystem::path file = paths_.find(path);
        if (file.empty()) paths_.warn_of_missing(kind_, path);
        return by_path_[std::string(path)] = file.empty() ? nullptr : &entry_of(file);
    }

    Entry& entry_of(const std::filesystem::path& file) {
        std::error_code error;
        const std::filesystem::path identity = std::filesystem::canonical(file, error);
        const auto [place, is_new] = by_file_.try_emplace(error ? file : identity);
        if (is_new) place->second.file = file;
        return place->second;
    }

    Handle fill(Entry& entry) {
        entry.idle_frames = 0;
        if (Handle handle = entry.held.lock()) return handle;
        // A damaged file gets another try after each load of a scene.
        const std::size_t revision = paths_.revision();
        if (entry.failure && entry.failed_in_revision == revision) return nullptr;
        std::expected<Handle, Diagnostic> read = read_(entry.file);
        if (!read) {
            entry.failure = std::move(read.error());
            entry.failed_in_revision = revision;
            return nullptr;
        }
        entry.failure.reset();
        entry.logged = false;
        Handle handle = std::move(*read);
        const std::scoped_lock lock(mutex_);
        entry.held = handle;
        if (std::exchange(entry.was_read, true)) lingering_.push_back({handle, &entry});
        return handle;
    }

    std::string_view kind_;
    AssetPaths& paths_;
    Read read_;
    mutable std::mutex mutex_;
    std::map<std::filesystem::path, Entry> by_file_;
    /// Null for a path that leads nowhere. It holds for one revision of the paths.
    std::map<std::string, Entry*, std::less<>> by_path_;
    std::size_t revision_ = 0;
    std::vector<Lingering> lingering_;
};

} // namespace orrery
