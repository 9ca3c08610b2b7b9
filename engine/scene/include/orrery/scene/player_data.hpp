#pragma once

#include <orrery/reflect/value.hpp>

#include <filesystem>
#include <optional>

namespace orrery {

class App;
class World;

/// The most bytes that a store's file may have.
inline constexpr std::size_t max_player_data_size = std::size_t{1} << 20;

/// The resource that keeps scores and settings from run to run, in one JSON file. Like input, it is what a run is
/// given, so it is not in the dump or the hash.
///
/// A file that is damaged or cannot be written is logged as an error, once, and left as it is. What is saved then lasts
/// only as long as the run.
class PlayerData {
public:
    explicit PlayerData(const World& world) : world_(&world) {}
    /// Makes it if there is none.
    static PlayerData& of(App& app);

    /// Null if nothing has that name. Good until the next call. The file is read at the first.
    const reflect::Value& load(std::string_view name);
    /// Null deletes the name. It writes the file at once, unless nothing changes, and says whether that has the value.
    /// Throws Error, changing nothing, for what JSON cannot hold and past the limit of size.
    bool save(std::string_view name, reflect::Value value);

    /// An object of all that `load` can give. Good until the next call.
    const reflect::Value& values();
    /// From now on the game sees this object, and what it saves itself, whatever the file has. What it saves still
    /// goes to the file too, but not while RunControl::replaying is set.
    void show(reflect::Value values) { shown_ = std::move(values); }

    /// `data.json` in the folder that was set, or else in the game's own under the player's data folder.
    /// Empty if the player has none.
    std::filesystem::path file() const;
    /// Forgets what was read from another.
    void set_folder(const std::filesystem::path& folder);

private:
    bool store(std::string_view name, reflect::Value value);
    void read();
    bool write(std::string_view text);
    void fail(std::string_view problem);

    const World* world_;
    std::filesystem::path file_;
    reflect::Value values_ = reflect::Value::object();
    std::optional<reflect::Value> shown_;
    bool was_read_ = false, failed_ = false;
};

} // namespace orrery
