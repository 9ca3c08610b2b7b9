#pragma once

#include "source.hpp"

#include <orrery/assets/model.hpp>

#include <assimp/scene.h>

namespace orrery::gltf {

/// The materials that assimp made of a plain copy, with their images. One that cannot be read is noted and left out.
std::vector<Material> import_materials(const aiScene& scene, Source& source, const ImageSource& images);

} // namespace orrery::gltf
