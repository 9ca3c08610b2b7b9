#pragma once

#include "source.hpp"

namespace orrery::gltf {

/// The default scene as a GLB that is safe to give to assimp; empty if it has nothing to draw.
///
/// assimp trusts counts, drops faces whose indices are out of range, and misreads colours and texture coordinates that
/// are integers. So each accessor of the copy is checked, dense and 32 bits wide. Each image's URI is its index.
std::string plain_copy(Source& source);

} // namespace orrery::gltf
