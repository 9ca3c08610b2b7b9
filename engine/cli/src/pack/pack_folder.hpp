#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace orrery::cli {

/// The folder that a pack goes to. The pack is made in a hidden folder inside it, so that a failure leaves an earlier
/// one whole. Failures are thrown Errors.
class PackFolder {
public:
    /// Refuses a folder that has anything but hidden entries and the files of an earlier pack.
    explicit PackFolder(std::filesystem::path folder);
    PackFolder(const PackFolder&) = delete;
    /// Takes back all that was not committed.
    ~PackFolder();

    const std::filesystem::path& draft() const { return draft_; }
    /// Puts what the draft holds in the place of the earlier pack.
    void commit();

private:
    std::filesystem::path folder_;
    std::filesystem::path draft_;
    /// The folders that did not exist, the innermost first.
    std::vector<std::filesystem::path> made_;
};

/// The files at any depth, from `folder`, but for those under its hidden entries.
std::vector<std::string> files_in(const std::filesystem::path& folder);

} // namespace orrery::cli
