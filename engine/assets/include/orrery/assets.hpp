#pragma once

#include <orrery/assets/model.hpp>
#include <orrery/components/shape_3d.hpp>

#include <memory>
#include <string_view>

namespace orrery {

class App;

/// A kind of file that Assets can read, besides models and images.
template <class T>
concept AssetFile = requires(const std::filesystem::path& file, Diagnostics& warnings) {
    { T::kind } -> std::convertible_to<std::string_view>; // the word that its fields give to `asset`
    { T::read(file, warnings) } -> std::same_as<std::expected<T, Diagnostic>>;
};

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

    /// The first call for a file reads it, and any other is a look-up by its path.
    std::shared_ptr<const Model> model(std::string_view path) const;
    std::shared_ptr<const Image> image(std::string_view path) const;
    template <AssetFile T>
    std::shared_ptr<const T> get(std::string_view path) const {
        return std::static_pointer_cast<const T>(get({T::kind, read_erased<T>}, path));
    }
    /// See make_shape. Never null.
    std::shared_ptr<const Model> shape(Shape3D shape) const;

    /// What to show in place of a file that gave null.
    std::shared_ptr<const Model> placeholder_model() const;
    std::shared_ptr<const Image> placeholder_image() const;

    /// Lets `check` read that kind of file. Call it from the module whose components name such files.
    template <AssetFile T>
    void add_kind() {
        add_kind({T::kind, read_erased<T>});
    }
    /// Reads a file only to find its problems; none, if its kind is unknown. It is an AssetCheck, for check_game.
    Diagnostics check(std::string_view kind, const std::filesystem::path& file) const;

    /// How many files are held now.
    std::size_t size() const;
    /// Counts a frame against the files that linger unused. The system AssetRelease calls it.
    void release_unused();

private:
    struct Cache;
    using Erased = std::expected<std::shared_ptr<const void>, Diagnostic>;
    struct Kind {
        std::string_view name;
        Erased (*read)(const std::filesystem::path& file, Diagnostics& warnings);
    };

    template <AssetFile T>
    static Erased read_erased(const std::filesystem::path& file, Diagnostics& warnings) {
        std::expected<T, Diagnostic> asset = T::read(file, warnings);
        if (!asset) return std::unexpected(std::move(asset.error()));
        return std::make_shared<const T>(std::move(*asset));
    }
    std::shared_ptr<const void> get(const Kind& kind, std::string_view path) const;
    void add_kind(const Kind& kind);

    std::unique_ptr<Cache> cache_;
};

/// A module that gives the world its Assets, and the system AssetRelease.
void assets(App& app);

} // namespace orrery
