#pragma once

#include <orrery/assets/model.hpp>
#include <orrery/components/shape_3d.hpp>

#include <memory>
#include <string_view>

namespace orrery {

class App;

/// The resource that reads a game's files. Each is read once, shared, and freed with its last handle. One that then
/// has to be read again is from there on kept for `linger_frames` past its last use.
///
/// Paths are as content gives them. A file that is missing or damaged is logged once and gives null. It holds no
/// simulation state, and any number of systems may use it at once as `Res<const Assets>`.
class Assets {
public:
    static constexpr int linger_frames = 300;

    explicit Assets(App& app);
    Assets(const Assets&) = delete;
    ~Assets();

    std::shared_ptr<const Model> model(std::string_view path) const;
    std::shared_ptr<const Image> image(std::string_view path) const;
    /// See make_shape. Never null.
    std::shared_ptr<const Model> shape(Shape3D shape) const;

    /// What to show in place of a file that gave null.
    std::shared_ptr<const Model> placeholder_model() const;
    std::shared_ptr<const Image> placeholder_image() const;

    /// How many files are held now.
    std::size_t size() const;
    /// Counts a frame against the files that linger unused. The system AssetRelease calls it.
    void release_unused();

private:
    struct Cache;
    std::unique_ptr<Cache> cache_;
};

/// Reads a file of the kind "model" or "image" only to find its problems. It is an AssetCheck, for check_game.
Diagnostics check_asset(std::string_view kind, const std::filesystem::path& file);

/// A module that gives the world its Assets, and the system AssetRelease.
void assets(App& app);

} // namespace orrery
