#pragma once

#include <orrery/reflect/decoder.hpp>

namespace orrery {

class Catalog;
struct ComponentEntry;

/// The decoder that a load hook is given when it reads a scene or a prefab.
class SceneDecoder : public reflect::Decoder {
public:
    explicit SceneDecoder(const Catalog& catalog) : catalog_(catalog) {}

    /// Null for any other decoder.
    static SceneDecoder* of(reflect::Decoder& decoder) { return dynamic_cast<SceneDecoder*>(&decoder); }

    const Catalog& catalog() const { return catalog_; }
    /// The component to read a member into. Null, with one warning a key, for one that the engine works out by itself,
    /// and for an unknown one, which is added to `unknown`. Null with an error for a former key beside the present one.
    const ComponentEntry* component_for(const reflect::Member& member, const reflect::Value& components);
    /// Warns, once a key, if a text is not the key of a component.
    void uses_component(const reflect::Value& key);
    /// Says that a text names a prefab which the game will spawn, so that it is read and checked with this file.
    virtual void uses_prefab(const reflect::Value& /*prefab_id*/) {}

protected:
    /// The first component of a package that `component_for` has given, or null.
    const ComponentEntry* first_from_package() const { return first_from_package_; }

private:
    void warn_of_unknown(const std::string& key, std::uint32_t origin);

    const Catalog& catalog_;
    const ComponentEntry* first_from_package_ = nullptr;
    std::set<std::string> warned_;
};

} // namespace orrery
