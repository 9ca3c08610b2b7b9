#pragma once

#include <orrery/components/math.hpp>
#include <orrery/ecs/workers.hpp>

#include <array>
#include <vector>

namespace orrery {

/// One particle, as a ParticlePool takes and gives it. Its size goes evenly from the one to the other over its life.
struct Particle {
    Vec2 position{0, 0};
    Vec2 velocity{0, 0};
    float lifetime = 1;  ///< in all, in seconds
    float remaining = 1; ///< of those
    float size_start = 1;
    float size_end = 1;
    float spin = 0; ///< radians a second, from 0 at its birth
};

/// The particles of one emitter, oldest first, in an array for each of their numbers.
///
/// One that ends keeps its slot until a quarter of the slots are such. Closing the gaps then keeps the order, so that
/// no particle jumps in front of another, at a small part of the cost of doing it each frame.
class ParticlePool {
public:
    /// How many live.
    std::uint32_t size() const { return alive_; }
    /// One with no time remaining is left out.
    void add(const Particle& particle);
    void clear() { *this = {}; }

    /// Ages them by `dt`. Each velocity gains `kick`, keeps the share `kept`, and then moves its particle.
    void step(float dt, Vec2 kick, float kept, Workers workers);

    /// Calls `visit(const Particle&)` for each that lives.
    template <class F>
    void each(const F& visit) const {
        for (std::size_t slot = 0; slot < columns_[End].size(); ++slot)
            if (columns_[End][slot] > clock_) visit(at(slot));
    }
    /// Lists the slots of those that live, and may reach into the rectangle at any turn.
    void find(Vec2 min, Vec2 max, std::vector<std::uint32_t>& slots) const;
    /// A slot holds until the next step.
    Particle at(std::size_t slot) const {
        const auto of = [&](Column column) { return columns_[column][slot]; };
        return {{of(X), of(Y)}, {of(Vx), of(Vy)}, of(Lifetime), of(End) - clock_, of(SizeStart), of(SizeEnd), of(Spin)};
    }

    static void describe(reflect::Describe<ParticlePool>& type);

private:
    enum Column : std::uint8_t { X, Y, Vx, Vy, Lifetime, SizeStart, SizeEnd, Spin, End, ColumnCount };

    void close_gaps();

    std::array<std::vector<float>, ColumnCount> columns_;
    /// A particle lives until this reaches its End, so that ageing writes nothing for each.
    float clock_ = 0;
    std::uint32_t alive_ = 0;
};

} // namespace orrery
