#include <orrery/assets.hpp>

namespace orrery {

Diagnostics check_asset(std::string_view kind, const std::filesystem::path& file) {
    Diagnostics problems;
    if (kind == "model") {
        if (auto model = read_model(file, problems); !model) problems.push_back(std::move(model.error()));
    } else if (kind == "image") {
        if (auto image = read_image(file); !image) problems.push_back(std::move(image.error()));
    }
    return problems;
}

} // namespace orrery
