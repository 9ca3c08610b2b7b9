#include <orrery/assets/atlas.hpp>
#include <orrery/reflect.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <format>

namespace orrery {
namespace {

namespace fs = std::filesystem;
using reflect::quote;
using reflect::Value;

struct GridFile {
    std::array<std::uint32_t, 2> size{};
    std::uint32_t margin = 0;
    std::uint32_t spacing = 0;
    std::vector<std::string> names;

    static void describe(reflect::Describe<GridFile>& type) {
        type.field(&GridFile::size).range(1, max_image_side);
        type.field(&GridFile::margin).range(0, max_image_side);
        type.field(&GridFile::spacing).range(0, max_image_side);
    }
};

struct AtlasFile {
    std::string texture;
    std::map<std::string, std::array<std::uint32_t, 4>> regions;
    GridFile grid;

    static void describe(reflect::Describe<AtlasFile>& type) {
        type.field(&AtlasFile::regions).range(0, max_image_side);
    }
};

/// Checks what the types cannot, while it fills the atlas.
struct Builder {
    const Value& root;
    const AtlasFile& given;
    std::vector<reflect::Problem>& problems;
    Atlas atlas{};

    void report(const Value& at, std::string path, std::string message, Severity severity = Severity::Error) {
        problems.push_back({severity, std::move(path), std::move(message), at.origin()});
    }

    void add_image(const fs::path& folder) {
        atlas.texture = given.texture;
        if (given.texture.empty()) return report(root, {}, "expected \"texture\", with the path of an image");
        const fs::path file = AssetRoot{folder}.find(given.texture);
        if (file.empty())
            return report(root["texture"], "texture",
                          "there is no image " + quote(given.texture) + " in the atlas's folder", Severity::Warning);
        std::expected<Image, Diagnostic> image = read_image(file);
        if (!image) return report(root["texture"], "texture", quote(given.texture) + ": " + image.error().message);
        atlas.image = std::make_shared<const Image>(std::move(*image));
    }

    void add_regions() {
        if (!root["regions"].is_object()) return;
        for (const auto& [name, value] : root["regions"].members()) {
            const auto numbers = given.regions.find(name);
            if (numbers == given.regions.end()) continue;
            const auto [x, y, width, height] = numbers->second;
            const std::string path = "regions." + reflect::printable(name);
            if (name.empty())
                report(value, "regions", "a region needs a name");
            else if (width == 0 || height == 0)
                report(value, path, "the region is empty; expected [x, y, width, height]");
            else if (atlas.image && (x + width > atlas.image->width || y + height > atlas.image->height))
                report(value, path,
                       std::format("the region reaches to {}, {}, and the image is {} x {}", x + width, y + height,
                                   atlas.image->width, atlas.image->height));
            else
                atlas.regions[name] = {x, y, width, height};
        }
    }

    void add_grid(const GridFile& file, const Value& value) {
        if (file.size[0] == 0 || file.size[1] == 0)
            return report(value, "grid", "expected \"size\", with a cell's width and height");
        Atlas::Grid& grid = atlas.grid.emplace(file.size[0], file.size[1], file.margin, file.spacing);
        if (!atlas.image) return;
        const auto cells_in = [&](std::uint32_t side, std::uint32_t cell) {
            return (side - std::min(side, grid.margin) + grid.spacing) / (cell + grid.spacing);
        };
        grid.columns = cells_in(atlas.image->width, grid.width);
        grid.rows = cells_in(atlas.image->height, grid.height);
        const std::uint32_t cells = grid.columns * grid.rows;
        if (cells == 0)
            return report(
                value["size"], "grid.size",
                std::format("no cell fits in the image, which is {} x {}", atlas.image->width, atlas.image->height));
        if (file.names.size() > cells)
            return report(value["names"], "grid.names",
                          std::format("there are {} names for {} cells", file.names.size(), cells));
        for (std::uint32_t i = 0; i < file.names.size(); ++i)
            if (!file.names[i].empty() && !atlas.regions.emplace(file.names[i], grid.cell(i)).second)
                report(value["names"].items()[i], std::format("grid.names[{}]", i),
                       "another region is named " + quote(file.names[i]));
    }
};

} // namespace

Atlas::Region Atlas::Grid::cell(std::uint32_t number) const {
    return {margin + number % columns * (width + spacing), margin + number / columns * (height + spacing), width,
            height};
}

std::optional<Atlas::Region> Atlas::find(std::string_view name) const {
    if (const auto named = regions.find(name); named != regions.end()) return named->second;
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(name.begin(), name.end(), number);
    if (!grid || error != std::errc() || end != name.end() || number >= grid->columns * grid->rows) return {};
    return grid->cell(number);
}

std::size_t Atlas::region_count() const {
    return regions.size() + (grid ? grid->columns * grid->rows : 0);
}

std::expected<Atlas, Diagnostic> Atlas::read(const fs::path& file, Diagnostics& problems) {
    const auto document = JsonDocument::open(file);
    if (!document) return std::unexpected(document.error());
    Diagnostics found;
    const Value root = document->read(found);
    AtlasFile given;
    reflect::Decoder decoder;
    if (root.is_object())
        decoder.read(given, root);
    else
        decoder.expected(R"(an atlas: an object with "texture", and "regions" or "grid")", root);

    Builder builder{root, given, decoder.problems};
    if (!decoder.failed()) {
        builder.add_image(file.parent_path());
        builder.add_regions();
        if (root["grid"].is_object()) builder.add_grid(given.grid, root["grid"]);
    }
    for (const reflect::Problem& problem : decoder.problems)
        found.push_back(document->at(problem.origin, problem.severity,
                                     problem.path.empty() ? problem.message : problem.path + ": " + problem.message));

    std::expected<Atlas, Diagnostic> result = std::move(builder.atlas);
    for (Diagnostic& problem : found)
        if (result && problem.severity == Severity::Error)
            result = std::unexpected(std::move(problem));
        else
            problems.push_back(std::move(problem));
    return result;
}

} // namespace orrery
