#pragma once

#include <cstdint>
#include <filesystem>

namespace orrery::editor {

/// Holds a number in a folder against every other Claim, of this process or another. It writes nothing, and ends with
/// its process however that ends.
class Claim {
public:
    Claim(const std::filesystem::path& folder, std::uint64_t number);
    Claim(const Claim&) = delete;
    ~Claim();

    /// Whether another had it first. Where the folder cannot be locked, none has.
    bool contested() const { return contested_; }

private:
    int descriptor_;
    bool contested_ = false;
};

} // namespace orrery::editor
