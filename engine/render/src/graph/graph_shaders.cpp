#include "graph_shaders.hpp"

#include <dlfcn.h>
#include <shaderc/shaderc.hpp>

#include <format>

namespace orrery::render {
namespace {

namespace fs = std::filesystem;

/// shaderc tells no version of its own, so its library's size and date stand for one.
std::string compiler_identity() {
    unsigned version = 0, revision = 0;
    shaderc_get_spv_version(&version, &revision);
    std::string identity = std::format("shaderc, SPIR-V {}.{}, Vulkan 1.2, unoptimised", version, revision);
    if (Dl_info library; dladdr(reinterpret_cast<void*>(&shaderc_compile_into_spv), &library) && library.dli_fname) {
        std::error_code ignored;
        identity += std::format(", {}, {}", fs::file_size(library.dli_fname, ignored),
                                fs::last_write_time(library.dli_fname, ignored).time_since_epoch().count());
    }
    return identity + '\n';
}

std::expected<SpirV, std::string> compile(const std::string& source) {
    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    // The driver optimises in any case, and shaderc's inliner takes time by the square of the number of calls.
    options.SetOptimizationLevel(shaderc_optimization_level_zero);
    const shaderc::SpvCompilationResult result =
        shaderc::Compiler().CompileGlslToSpv(source, shaderc_fragment_shader, "graph", options);
    if (result.GetCompilationStatus() != shaderc_compilation_status_success)
        return std::unexpected(result.GetErrorMessage());
    return SpirV(result.begin(), result.end());
}

} // namespace

GraphShaders::GraphShaders(std::string_view shell, fs::path cache_folder)
    : shell_(shell), disk_(std::move(cache_folder)) {}

std::span<const std::uint32_t> GraphShaders::get(const std::shared_ptr<const MaterialGraph>& graph) {
    if (const auto known = by_graph_.find(graph); known != by_graph_.end()) return *known->second;
    std::erase_if(by_graph_, [](const auto& entry) { return entry.first.expired(); });
    const auto [shader, is_new] = by_code_.try_emplace(graph->glsl);
    if (is_new) shader->second = make(*graph);
    by_graph_.emplace(graph, &shader->second);
    return shader->second;
}

SpirV GraphShaders::make(const MaterialGraph& graph) {
    const std::string source = shell_ + graph.glsl;
    const std::string key = compiler_identity() + source;
    if (SpirV kept = disk_.load(key); !kept.empty()) return kept;

    ++compilations_;
    std::expected<SpirV, std::string> made = compile(source);
    if (!made) {
        Diagnostic{.file = graph.file, .message = "the graph does not compile: " + made.error()}.log();
        return {};
    }
    disk_.store(key, *made);
    return std::move(*made);
}

} // namespace orrery::render
