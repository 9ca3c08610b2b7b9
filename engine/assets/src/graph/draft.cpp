#include "draft.hpp"

#include <orrery/reflect/text.hpp>

namespace orrery::graph {
namespace {

constexpr std::size_t most_errors = 50, most_hints = 10;

} // namespace

void Draft::error(std::uint32_t origin, std::string message) {
    if (++errors <= most_errors) problems.push_back(document.at(origin, Severity::Error, std::move(message)));
    if (errors == most_errors + 1)
        problems.push_back(document.at(origin, Severity::Error, "more errors follow, unlisted"));
}

void Draft::error(const Node& node, const reflect::Value& at, const std::string& message) {
    error(at.origin(), "node " + reflect::quote(node.name) + ": " + message);
}

std::string Draft::hint(std::string_view name, std::span<const std::string_view> known) const {
    return errors < most_hints ? reflect::suggestion(name, known) : "";
}

} // namespace orrery::graph
