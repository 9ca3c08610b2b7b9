#include <orrery/assets/reading.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <tuple>

namespace orrery {

namespace fs = std::filesystem;

std::expected<void, Diagnostic> report_problems(Diagnostics found, Diagnostics& problems) {
    std::ranges::stable_sort(found, {}, [](const Diagnostic& problem) {
        return std::tuple(problem.severity, problem.line, problem.column);
    });
    const bool failed = has_errors(found);
    problems.insert(problems.end(), found.begin(), found.end() - (failed ? 1 : 0));
    if (failed) return std::unexpected(std::move(found.back()));
    return {};
}

std::expected<void, Diagnostic> decode_file(const fs::path& file, Diagnostics& problems,
                                            const std::function<void(reflect::Value&, reflect::Decoder&)>& decode) {
    const auto document = JsonDocument::open(file);
    if (!document) return std::unexpected(document.error());
    Diagnostics found;
    reflect::Value root = document->read(found);
    reflect::Decoder decoder;
    decode(root, decoder);
    for (const reflect::Problem& problem : decoder.problems)
        found.push_back(document->at(problem.origin, problem.severity,
                                     problem.path.empty() ? problem.message : problem.path + ": " + problem.message));
    return report_problems(std::move(found), problems);
}

fs::path find_named_by_asset(const fs::path& folder, std::string_view path) {
    const fs::path beside = AssetRoot{folder}.find(path);
    return beside.empty() ? AssetRoot::of(folder).find(path) : beside;
}

} // namespace orrery
