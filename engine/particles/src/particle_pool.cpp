#include <orrery/particles/particle_pool.hpp>
#include <orrery/reflect/decoder.hpp>

#include <hwy/highway.h>

#include <algorithm>
#include <atomic>
#include <numbers>
#include <stdexcept>

namespace orrery {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
constexpr hn::ScalableTag<std::uint32_t> words;
constexpr std::size_t lanes = hn::MaxLanes(floats);

constexpr std::size_t slots_a_job = std::size_t{1} << 16;
/// The clock starts again past this many seconds, while a float still resolves two microseconds.
constexpr float longest_clock = 16;

/// Calls `body(first, count)` for each vector of slots. Only the last may be short, and the others' count is a
/// constant.
template <class F>
void in_vectors(std::size_t begin, std::size_t end, const F& body) {
    for (; begin + lanes <= end; begin += lanes) body(begin, std::integral_constant<std::size_t, lanes>());
    if (begin < end) body(begin, end - begin);
}

auto load(const float* from, auto count) {
    return count == lanes ? hn::LoadU(floats, from) : hn::LoadN(floats, from, count);
}

void store(hn::Vec<decltype(floats)> values, float* to, auto count) {
    count == lanes ? hn::StoreU(values, floats, to) : hn::StoreN(values, floats, to, count);
}

} // namespace

void ParticlePool::add(const Particle& particle) {
    const float end = clock_ + particle.remaining;
    if (!(end > clock_)) return;
    const std::array<float, ColumnCount> values{particle.position.x, particle.position.y, particle.velocity.x,
                                                particle.velocity.y, particle.lifetime,   particle.size_start,
                                                particle.size_end,   particle.spin,       end};
    for (std::size_t column = 0; column < ColumnCount; ++column) columns_[column].push_back(values[column]);
    ++alive_;
}

void ParticlePool::step(float dt, Vec2 kick, float kept, Workers workers) {
    const std::size_t slots = columns_[End].size();
    if (slots == 0) return;
    clock_ += dt;

    std::atomic<std::uint32_t> alive = 0;
    workers.parallel_for(slots, slots_a_job, [&](std::size_t begin, std::size_t end) {
        const auto seconds = hn::Set(floats, dt), now = hn::Set(floats, clock_), share = hn::Set(floats, kept);
        const auto kick_x = hn::Set(floats, kick.x), kick_y = hn::Set(floats, kick.y);
        // Memory sets the pace, so a velocity that stays the same is not written.
        const bool steer_x = kick.x != 0 || kept != 1, steer_y = kick.y != 0 || kept != 1;
        float *const x = columns_[X].data(), *const vx = columns_[Vx].data();
        float *const y = columns_[Y].data(), *const vy = columns_[Vy].data();
        const float* const ends = columns_[End].data();
        std::size_t living = 0;
        in_vectors(begin, end, [&](std::size_t i, auto count) {
            const auto across = hn::Mul(hn::Add(load(vx + i, count), kick_x), share);
            const auto up = hn::Mul(hn::Add(load(vy + i, count), kick_y), share);
            if (steer_x) store(across, vx + i, count);
            if (steer_y) store(up, vy + i, count);
            store(hn::Add(load(x + i, count), hn::Mul(across, seconds)), x + i, count);
            store(hn::Add(load(y + i, count), hn::Mul(up, seconds)), y + i, count);
            living += hn::CountTrue(floats, hn::Gt(load(ends + i, count), now));
        });
        alive += static_cast<std::uint32_t>(living);
    });
    alive_ = alive;
    if (alive_ <= slots - slots / 4 - 1 || clock_ > longest_clock) close_gaps();
}

void ParticlePool::close_gaps() {
    const auto now = hn::Set(floats, clock_);
    const float* const ends = columns_[End].data();
    const std::size_t slots = columns_[End].size();
    // End is the last column, so it is whole for as long as the others need it.
    for (std::vector<float>& column : columns_) {
        float* const values = column.data();
        std::size_t kept = 0;
        in_vectors(0, slots, [&](std::size_t i, auto count) {
            const auto lives = hn::Gt(load(ends + i, count), now);
            store(hn::Compress(load(values + i, count), lives), values + kept, count);
            kept += hn::CountTrue(floats, lives);
        });
        column.resize(kept);
    }
    for (float& end : columns_[End]) end -= clock_;
    clock_ = 0;
}

void ParticlePool::find(Vec2 min, Vec2 max, std::vector<std::uint32_t>& slots) const {
    slots.resize(columns_[End].size() + lanes);
    std::size_t found = 0;
    in_vectors(0, columns_[End].size(), [&](std::size_t i, auto count) {
        const auto of = [&](Column column) { return load(columns_[column].data() + i, count); };
        const auto reach =
            hn::Mul(hn::Max(of(SizeStart), of(SizeEnd)), hn::Set(floats, std::numbers::sqrt2_v<float> / 2));
        const auto within = [&](auto at, float low, float high) {
            return hn::And(hn::Ge(hn::Add(at, reach), hn::Set(floats, low)),
                           hn::Le(hn::Sub(at, reach), hn::Set(floats, high)));
        };
        const auto seen = hn::And(hn::Gt(of(End), hn::Set(floats, clock_)),
                                  hn::And(within(of(X), min.x, max.x), within(of(Y), min.y, max.y)));
        found += hn::CompressStore(hn::Iota(words, i), hn::RebindMask(words, seen), words, &slots[found]);
    });
    slots.resize(found);
}

void ParticlePool::describe(reflect::Describe<ParticlePool>& type) {
    type.field(&ParticlePool::columns_, "columns");
    type.field(&ParticlePool::clock_, "clock").range(0, longest_clock);
    type.field(&ParticlePool::alive_, "alive").transient();
    static constexpr auto count_living = [](ParticlePool& pool) {
        const auto differs = [&](const std::vector<float>& column) {
            return column.size() != pool.columns_[End].size();
        };
        if (std::ranges::any_of(pool.columns_, differs)) return false;
        pool.alive_ = 0;
        pool.each([&](const Particle&) { ++pool.alive_; });
        return true;
    };
    static constexpr const char* uneven = "expected columns of one length";
    type.load([](ParticlePool& pool, const reflect::Value& value, reflect::Decoder& decoder) {
        decoder.read_fields(reflect::type_of<ParticlePool>(), &pool, value);
        if (count_living(pool)) return;
        decoder.error(value, uneven);
        pool.clear();
    });
    type.restored([](ParticlePool& pool) {
        if (!count_living(pool)) throw std::runtime_error(uneven);
    });
}

} // namespace orrery
