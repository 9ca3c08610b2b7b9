#include <orrery/app/catalog.hpp>
#include <orrery/app/public_keys.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/scene_decoder.hpp>

namespace orrery {

using reflect::quote;
using reflect::Severity;

const ComponentEntry* SceneDecoder::component_for(const reflect::Member& member, const reflect::Value& components) {
    const ComponentEntry* entry = catalog_.find(member.key);
    if (entry && entry->key != member.key && components.find(entry->key)) {
        error(member.value, quote(member.key) + " is a former name of " + quote(entry->key) + "; give only one");
        return nullptr;
    }
    if (entry && !entry->type->derived) {
        if (!first_from_package_ && !entry->package.empty()) first_from_package_ = entry;
        return entry;
    }

    const std::uint32_t key_origin = member.value.origin() ? member.value.origin() - 1 : 0;
    if (!entry) {
        warn_of_unknown(member.key, key_origin);
        unknown.push_back({{}, member.key, member.value});
    } else if (warned_.insert(member.key).second) {
        problems.push_back({Severity::Warning, path(),
                            "the engine works out " + quote(member.key) + " by itself; this one is ignored",
                            key_origin});
    }
    return nullptr;
}

void SceneDecoder::uses_component(const reflect::Value& key) {
    if (key.is_string() && !catalog_.find(key.string())) warn_of_unknown(key.string(), key.origin());
}

void SceneDecoder::warn_of_unknown(const std::string& key, std::uint32_t origin) {
    if (!warned_.insert(key).second) return;
    const std::vector<std::string_view> known = public_keys(catalog_);
    problems.push_back({Severity::Warning, path(),
                        "unknown component " + quote(key) + reflect::suggestion(key, known) + "; it is kept", origin});
}

} // namespace orrery
