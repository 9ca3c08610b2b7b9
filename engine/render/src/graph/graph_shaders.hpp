#pragma once

#include "shader_cache.hpp"

#include <orrery/assets/material_graph.hpp>

#include <map>
#include <memory>
#include <unordered_map>

namespace orrery::render {

/// Compiles shader graphs, each source once: the result is kept in memory, and on disk for later runs.
class GraphShaders {
public:
    /// `shell` is the text of a fragment shader that declares `surface` and leaves it to a graph.
    explicit GraphShaders(std::string_view shell, std::filesystem::path cache_folder = ShaderCache::users_folder());

    /// SPIR-V that lasts as long as this object. Empty, and logged once, if it does not compile.
    std::span<const std::uint32_t> get(const std::shared_ptr<const MaterialGraph>& graph);

    /// How many times neither cache had what was asked for.
    std::size_t compilations() const { return compilations_; }

private:
    SpirV make(const MaterialGraph& graph);

    std::string shell_;
    ShaderCache disk_;
    std::unordered_map<std::string, SpirV> by_code_;
    /// Spares a frame the hashing of the code.
    std::map<std::weak_ptr<const MaterialGraph>, const SpirV*, std::owner_less<>> by_graph_;
    std::size_t compilations_ = 0;
};

} // namespace orrery::render
