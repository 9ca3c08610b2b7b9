#include "savable.hpp"

#include "report.hpp"

#include <orrery/reflect/object.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/scene_decoder.hpp>

#include <cmath>

namespace orrery::scene {
namespace {

using reflect::is_utf8;
using reflect::Problem;
using reflect::Value;

class TrialDecoder final : public SceneDecoder {
public:
    using SceneDecoder::first_from_package;
    using SceneDecoder::SceneDecoder;

private:
    void read_entity(void* entity, const Value&) override { *static_cast<Entity*>(entity) = Entity(1, 0); }
};

bool has_error(const std::vector<Problem>& problems) {
    return std::ranges::contains(problems, Severity::Error, &Problem::severity);
}

std::optional<Problem> fault(std::string message) {
    return Problem{.message = std::move(message)};
}

std::optional<Problem> first_fault(const Value& value, int depth) {
    if (value.is_number() && !std::isfinite(value.number()))
        return fault("expected a finite number, found " + summary(value));
    if (value.is_string() && !is_utf8(value.string())) return fault(summary(value) + " is not UTF-8");
    if (!value.is_list() && !value.is_object()) return {};
    if (depth >= max_json_depth) return fault("it is nested deeper than a file's limit of 256");

    // The first few steps tell the field, and hundreds more would bury the message.
    const auto within = [depth](std::optional<Problem> found, std::string_view step) {
        if (depth < 10) found->path = join_path(step, found->path);
        return found;
    };
    if (value.is_list()) {
        for (std::size_t i = 0; i < value.items().size(); ++i)
            if (auto found = first_fault(value.items()[i], depth + 1))
                return within(std::move(found), '[' + std::to_string(i) + ']');
        return {};
    }
    std::vector<std::string_view> keys;
    keys.reserve(value.members().size());
    for (const auto& [key, member] : value.members()) {
        if (!is_utf8(key)) return fault("the key " + reflect::quote(key) + " is not UTF-8");
        if (auto found = first_fault(member, depth + 1)) return within(std::move(found), key);
        keys.push_back(key);
    }
    std::ranges::sort(keys);
    const auto twice = std::ranges::adjacent_find(keys);
    return twice == keys.end() ? std::nullopt : fault("the key " + reflect::quote(*twice) + " is there twice");
}

} // namespace

bool check_reads_back(const reflect::Type& type, const Value& written, const Catalog& catalog, std::string_view key,
                      std::vector<Problem>& problems) {
    if (has_error(problems)) return false;
    TrialDecoder decoder(catalog);
    reflect::Object object(type);
    decoder.read_member(key, type, object.data(), written);
    for (Problem& problem : decoder.problems)
        if (problem.severity == Severity::Error) problems.push_back(std::move(problem));
    return decoder.first_from_package() != nullptr;
}

void check_json(const Value& value, int depth, std::vector<Problem>& problems) {
    if (has_error(problems)) return;
    auto found = first_fault(value, depth);
    if (!found) return;
    if (constexpr std::string_view outer = "components."; found->path.starts_with(outer))
        found->path.erase(0, outer.size());
    problems.push_back(std::move(*found));
}

} // namespace orrery::scene
