#include <orrery/assets/atlas.hpp>
#include <orrery/assets/reading.hpp>
#include <orrery/reflect.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <utility>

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

/// A region in a file that has them as a list.
struct ListedRegion {
    std::string name;
    std::uint32_t x = 0, y = 0, width = 0, height = 0;

    static void describe(reflect::Describe<ListedRegion>& type) {
        for (const auto number : {&ListedRegion::x, &ListedRegion::y, &ListedRegion::width, &ListedRegion::height})
            type.field(number).range(0, max_image_side);
    }
};

struct AtlasFile {
    std::string texture;
    /// Of the image that the regions were measured on.
    std::optional<std::uint32_t> width, height;
    std::map<std::string, std::array<std::uint32_t, 4>> regions;
    GridFile grid;

    static void describe(reflect::Describe<AtlasFile>& type) {
        type.field(&AtlasFile::regions).range(0, max_image_side);
    }
};

/// The image that has the atlas's name, for a file that names none. With no such file, the first that was looked for.
std::string image_beside(const fs::path& atlas) {
    std::error_code ignored;
    for (const char* const ending : {".png", ".jpg", ".jpeg"})
        if (const fs::path file = fs::path(atlas).replace_extension(ending); fs::is_regular_file(file, ignored))
            return file.filename().string();
    return atlas.stem().string() + ".png";
}

/// Checks what the types cannot, while it fills the atlas.
struct Builder {
    const Value& root;
    const AtlasFile& given;
    std::vector<reflect::Problem>& problems;
    Atlas atlas{};

    void report(const Value& at, std::string path, std::string message, Severity severity = Severity::Error) {
        problems.push_back({severity, std::move(path), std::move(message), at.origin()});
    }

    void add_image(const fs::path& own_file) {
        atlas.texture = given.texture.empty() ? image_beside(own_file) : given.texture;
        const Value& at = given.texture.empty() ? root : root["texture"];
        const fs::path folder = own_file.parent_path();
        const fs::path file =
            given.texture.empty() ? AssetRoot{folder}.find(atlas.texture) : find_named_by_asset(folder, atlas.texture);
        if (file.empty())
            return report(at, "texture",
                          "there is no image " + quote(atlas.texture) + " in the atlas's folder or its project" +
                              near_miss(folder, atlas.texture),
                          Severity::Warning);
        std::expected<Image, Diagnostic> image = read_image(file);
        if (!image) return report(at, "texture", quote(atlas.texture) + ": " + image.error().message);
        check_side("width", given.width, image->width);
        check_side("height", given.height, image->height);
        atlas.image = std::make_shared<const Image>(std::move(*image));
    }

    void check_side(const char* key, std::optional<std::uint32_t> stated, std::uint32_t side) {
        if (stated && *stated != side)
            report(root[key], key, std::format("it is {}, and the image's is {}", *stated, side), Severity::Warning);
    }

    void add_region(const Value& at, const std::string& path, const std::string& name, const Atlas::Region& region) {
        const std::uint32_t right = region.x + region.width, bottom = region.y + region.height;
        if (name.empty())
            report(at, "regions", "a region needs a name");
        else if (region.width == 0 || region.height == 0)
            report(at, path, "the region is empty; expected x, y, and a width and a height above 0");
        else if (atlas.image && (right > atlas.image->width || bottom > atlas.image->height))
            report(at, path,
                   std::format("the region reaches to {}, {}, and the image is {} x {}", right, bottom,
                               atlas.image->width, atlas.image->height));
        else if (!atlas.regions.emplace(name, region).second)
            report(at, path, "another region is named " + quote(name));
    }

    void add_regions(const std::vector<ListedRegion>& listed, const Value& list) {
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const auto& [name, x, y, width, height] = listed[i];
            add_region(list.items()[i], std::format("regions[{}]", i), name, {x, y, width, height});
        }
    }

    void add_regions() {
        if (!root["regions"].is_object()) return;
        std::map<std::string_view, const Value*> places;
        for (const auto& [name, value] : root["regions"].members()) places[name] = &value;
        for (const auto& [name, numbers] : given.regions) {
            const auto [x, y, width, height] = numbers;
            add_region(*places.at(name), "regions." + reflect::printable(name), name, {x, y, width, height});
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

Atlas decode_atlas(Value& root, const fs::path& file, reflect::Decoder& decoder) {
    AtlasFile given;
    const Value list = root["regions"].is_list() ? std::exchange(*root.find("regions"), {}) : Value::list();
    std::vector<ListedRegion> listed;
    decoder.read_member("regions", reflect::type_of<decltype(listed)>(), &listed, list);
    if (root.is_object())
        decoder.read(given, root);
    else
        decoder.expected(R"(an atlas: an object with "texture", and "regions" or "grid")", root);

    Builder builder{root, given, decoder.problems};
    if (!decoder.failed()) {
        builder.add_image(file);
        builder.add_regions(listed, list);
        builder.add_regions();
        if (root["grid"].is_object()) builder.add_grid(given.grid, root["grid"]);
    }
    return std::move(builder.atlas);
}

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
    Atlas atlas;
    const auto decode = [&](Value& root, reflect::Decoder& decoder) { atlas = decode_atlas(root, file, decoder); };
    return decode_file(file, problems, decode).transform([&] { return std::move(atlas); });
}

} // namespace orrery
