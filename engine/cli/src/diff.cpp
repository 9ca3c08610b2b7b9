#include "commands.hpp"

#include <orrery/replay/diff.hpp>

namespace orrery::cli {

int diff(const std::string& first, const std::string& second, const Console& console) {
    const auto differences = diff_files(first, second);
    if (!differences) {
        console.err << differences.error().text() << '\n';
        return exit_failed;
    }
    for (const Difference& difference : *differences) console.out << difference.text() << '\n';
    return differences->empty() ? exit_done : exit_failed;
}

} // namespace orrery::cli
