#pragma once

#include "document/claim.hpp"
#include "document/document.hpp"

#include <chrono>
#include <future>

namespace orrery::editor {

/// `orrery/recovery` in the user's state folder; empty if there is no home.
std::filesystem::path default_recovery_folder();

/// Keeps a copy of one document's unsaved work outside of its project, and finds the copy that a crash has left.
/// Editors that have one file open at the same time each have a copy of their own.
class Recovery {
public:
    /// With an empty folder it does nothing.
    Recovery(const std::filesystem::path& folder, const Document& document);

    /// Whether an earlier editor left work. That is not written over until it is restored or discarded.
    bool offered() const { return offered_; }
    [[nodiscard]] std::expected<void, Diagnostic> restore(Document& document);
    void discard();

    /// Writes the copy on another thread, at most once a second, or removes it once the work is saved. After a
    /// change to the list of packages it waits for the copy, as loading one may end the process.
    void follow(const Document& document);
    /// The same, now.
    void write_now(const Document& document);

private:
    void start(const Document& document);
    void finish();

    std::filesystem::path file_;
    std::unique_ptr<Claim> claim_;
    Value packages_;
    bool offered_ = false;
    bool has_complained_ = false;
    std::uint64_t revision_;
    std::chrono::steady_clock::time_point not_before_;
    std::future<std::expected<void, Diagnostic>> writing_;
};

} // namespace orrery::editor
