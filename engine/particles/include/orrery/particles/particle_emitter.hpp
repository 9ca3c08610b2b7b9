#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/material.hpp>
#include <orrery/particles/particle_pool.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <memory>
#include <numbers>

namespace orrery {

inline constexpr std::uint32_t max_particles_in_an_emitter = 4'000'000;

struct ParticleFile;

/// Gives off particles in the XY plane. Each range is a lowest and a highest value, and a particle draws its own.
struct ParticleEmitter {
    std::string particle_source;
    float emission_rate = 20;
    std::uint32_t max_particles = 256;
    std::uint32_t burst_count = 0;
    Vec2 lifetime{0.5F, 1.5F};
    Vec2 speed{50, 100};
    Vec2 angle{0, 2 * std::numbers::pi_v<float>};
    Vec2 size_start{8, 12};
    Vec2 size_end{2, 4};
    Vec2 angular_velocity{0, 0};
    Vec2 spawn_area{0, 0};
    Color color_start;
    Color color_end{1, 1, 1, 0};
    float gravity_modifier = 0;
    float drag = 0;
    bool world_space = true;
    bool active = true;
    std::string texture_id;
    BlendMode blend_mode = BlendMode::Alpha;
    int z_order = 0;
    std::uint32_t alive = 0;

    /// Emits so many more in the next frame, whether or not it is active.
    void burst(std::uint32_t count);

    /// In the world, or without `world_space` in the entity's own space.
    ParticlePool particles;

    /// What the system Particles carries from one frame to the next.
    struct Progress {
        double owed = 0; ///< the part of a particle that the stream has yet to emit
        std::uint32_t requested = 0;
        bool has_burst = false;
        bool in_world = true;
        std::optional<Vec2> origin;
    } progress;

    /// What the system ParticleSource has applied.
    struct Source {
        std::string path;
        /// The last file that could be read, and its path.
        std::shared_ptr<const ParticleFile> file;
        std::string file_path;
        /// A bit for each field that the scene gave itself.
        std::uint32_t given = 0;

        static void describe(reflect::Describe<Source>& type);
    } source;

    static void describe(reflect::Describe<ParticleEmitter>& type);
};

/// A `.particle` file: an object of an emitter's fields. It is an AssetFile.
struct ParticleFile {
    static constexpr std::string_view kind = "particle file";

    ParticleEmitter fields;

    static std::expected<ParticleFile, Diagnostic> read(const std::filesystem::path& file, Diagnostics& problems);
};

} // namespace orrery
