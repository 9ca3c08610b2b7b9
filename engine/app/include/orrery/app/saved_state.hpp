#pragma once

#include <orrery/reflect/type_of.hpp>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace orrery {

class App;

/// Where a snapshot came from.
enum class Restored : std::uint8_t {
    FromMemory, ///< transient fields are as they were
    FromFile,   ///< in components they have their defaults
};

/// How modules and services take part in snapshots, which by themselves hold the world with its registered components,
/// resources and events. The functions are called between frames, in the order in which they were given.
class SavedState {
public:
    /// Every App has one.
    static SavedState& of(App& app);
    static const SavedState& of(const App& app);

    /// Snapshots then hold a T under `key`, which replaces any of that key. `save` is handed a default T or one that it
    /// filled before, whose memory it can use again. `restore` comes after the world's, and must not throw; for a file
    /// without the key it gets a default T.
    template <class T>
    void add(std::string_view key, std::function<void(T&)> save, std::function<void(const T&)> restore) {
        static_assert(reflect::Reflected<T>, "This type is not reflected: make it an aggregate, or give it describe()");
        add({std::string(key), &reflect::type_of<T>(), [save](void* state) { save(*static_cast<T*>(state)); },
             [restore](const void* state) { restore(*static_cast<const T*>(state)); }});
    }
    /// The same for one object, which is copied, and must live as long as the App.
    template <class T>
    void add(std::string_view key, T& object) {
        add<T>(key, [&object](T& saved) { saved = object; }, [&object](const T& saved) { object = saved; });
    }

    /// Called last in each restore, for what is worked out from the state. It must not throw.
    void after_restore(std::function<void(Restored)> refresh) { refreshers_.push_back(std::move(refresh)); }

    /// For state that decides the future and cannot be saved, such as scripts' variables: `present` says whether there
    /// is any just now. Rewinding then starts from a frame that had none.
    void cannot_save(std::function<bool()> present) { unsaved_.push_back(std::move(present)); }
    /// Whether a snapshot taken now would lack nothing of that kind.
    bool is_whole() const;

    // For the code that takes snapshots

    struct Entry {
        std::string key;
        const reflect::Type* type = nullptr;
        std::function<void(void*)> save;
        std::function<void(const void*)> restore;
    };
    std::span<const Entry> entries() const { return entries_; }
    void refresh(Restored from) const;

private:
    void add(Entry entry);

    std::vector<Entry> entries_;
    std::vector<std::function<void(Restored)>> refreshers_;
    std::vector<std::function<bool()>> unsaved_;
};

} // namespace orrery
