#include <orrery/assets/model.hpp>

namespace orrery {

std::expected<Model, Diagnostic> read_model(const std::filesystem::path& file, Diagnostics&, const ImageSource&) {
    return std::unexpected(Diagnostic{.file = file.string(), .message = "model files cannot be read yet"});
}

} // namespace orrery
