// What the texts about entities and about systems share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace orrery::replay {

/// `a, b and c`, each made printable.
std::string listed(std::span<const std::string> names, std::string_view last_joint = "and");
/// Lines of cells, with the columns lined up.
std::string in_columns(const std::vector<std::vector<std::string>>& rows, std::string_view indent);
/// A sentence as lines that fit a terminal.
std::string wrapped(std::string_view sentence);

} // namespace orrery::replay
