#include <orrery/view/draw_list.hpp>
#include <orrery/view/finite.hpp>

#include <immintrin.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace orrery {
namespace {

using Kind = Batch2D::Kind;

constexpr PaintId left_out = UINT32_MAX;
/// Below this many items, counting digits costs more than comparing.
constexpr std::size_t radix_from = 256;
constexpr int max_digit_bits = 12;

bool can_share_a_call(const Paint& a, const Paint& b) {
    return a.blend == b.blend && a.unlit == b.unlit && a.normal_map == b.normal_map && a.graph == b.graph &&
           a.parameters == b.parameters && a.graph_textures == b.graph_textures;
}

// Its fourteen floats, in two loads that overlap. Only a finite number less itself is zero.
bool is_finite(const Quad& quad) {
    static_assert(offsetof(Quad, corner) == 0 && offsetof(Quad, uv) == 24 && offsetof(Quad, paint) == 56);
    const __m256 front = _mm256_loadu_ps(&quad.corner.x), back = _mm256_loadu_ps(&quad.uv.x);
    const __m256 zero = _mm256_setzero_ps();
    return _mm256_movemask_ps(_mm256_cmp_ps(front * zero, back * zero, _CMP_UNORD_Q)) == 0;
}

bool is_finite(const PacketText& text) {
    return finite(text.origin, text.x_axis, text.y_axis, text.size, text.color, text.wrap_width, text.outline.width,
                  text.outline.color);
}

/// Calls `act` with a copy of each few items. A processor may hold back every load until it knows where the stores
/// before it go, and that wait is then paid once for several items.
template <class Item, class Act>
void in_fours(const std::vector<Item>& items, const Act& act) {
    std::size_t i = 0;
    for (; i + 4 <= items.size(); i += 4) act(std::array{items[i], items[i + 1], items[i + 2], items[i + 3]});
    for (; i < items.size(); ++i) act(std::array{items[i]});
}

/// Stable, by the low `bits` of each item's key. Each pass also counts the digits for the next.
template <class Item, class Key>
void radix_sort(std::vector<Item>& items, std::vector<Item>& spare, int bits, const Key key) {
    if (bits == 0) return;
    const int passes = (bits + max_digit_bits - 1) / max_digit_bits, digit_bits = (bits + passes - 1) / passes;
    const std::uint32_t mask = (1U << digit_bits) - 1;
    std::array<std::uint32_t, 1 << max_digit_bits> counts{}, starts{};
    in_fours(items, [&](const auto few) {
        for (const Item& item : few) ++counts[key(item) & mask];
    });
    spare.resize(items.size());
    for (int shift = 0; shift < bits; shift += digit_bits) {
        for (std::uint32_t i = 0, sum = 0; i <= mask; ++i) {
            starts[i] = sum;
            sum += std::exchange(counts[i], 0);
        }
        Item* const sorted = spare.data();
        const bool is_last = shift + digit_bits >= bits;
        in_fours(items, [&](const auto few) {
            std::array<std::uint32_t, few.size()> places{};
            for (std::size_t i = 0; i < few.size(); ++i) places[i] = starts[key(few[i]) >> shift & mask]++;
            if (!is_last)
                for (const Item& item : few) ++counts[key(item) >> shift >> digit_bits & mask];
            for (std::size_t i = 0; i < few.size(); ++i) sorted[places[i]] = few[i];
        });
        items.swap(spare);
    }
}

} // namespace

std::span<Quad> DrawList::add(const Depth& depth, std::size_t count) {
    quads_.resize(quads_.size() + count);
    add_run(depth, Kind::Quads, quads_.size() - count, count);
    return std::span(quads_).last(count);
}

void DrawList::add(const Depth& depth, PacketText text) {
    texts_.push_back(std::move(text));
    add_run(depth, Kind::Texts, texts_.size() - 1, 1);
}

void DrawList::add_run(const Depth& depth, Kind kind, std::size_t first, std::size_t count) {
    runs_.push_back({kind, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)});
    items_.push_back(item_at(depth, (runs_.size() - 1) * 2 + 1));
}

void DrawList::clear() {
    items_.clear();
    runs_.clear();
    quads_.clear();
    texts_.clear();
    order_.clear();
    batches_.clear();
}

void DrawList::finish(std::span<const Paint> paints) {
    order_.clear();
    batches_.clear();
    if (items_.empty()) return;
    const int place_bits = std::bit_width(std::max(quads_.size(), runs_.size())) + 1;
    keys_.resize(items_.size());
    if (items_.size() < radix_from)
        sort_few();
    else
        sort_many(place_bits);
    batch(paints, place_bits);
}

void DrawList::sort_by(std::uint32_t Item::* word) {
    const auto [least, most] = std::ranges::minmax(items_ | std::views::transform(word));
    radix_sort(items_, spare_items_, std::bit_width(most - least),
               [=](const Item& item) { return item.*word - least; });
}

// By insertion, as std::stable_sort would allocate.
void DrawList::sort_few() {
    const auto depth = [](const Item& item) { return std::tuple(item.z, item.y, item.slot); };
    for (auto next = items_.begin(); next != items_.end(); ++next) {
        const Item item = *next;
        const auto place = std::ranges::upper_bound(items_.begin(), next, depth(item), {}, depth);
        std::move_backward(place, next, next + 1);
        *place = item;
    }
    std::ranges::transform(items_, keys_.begin(), &Item::place);
}

// Over only the bits in which the items differ: a few layers take one pass, and rows in order none.
void DrawList::sort_many(int place_bits) {
    __m128i low = std::bit_cast<__m128i>(items_[0]), high = low, falls = _mm_setzero_si128();
    for (const Item& item : items_) {
        const auto words = std::bit_cast<__m128i>(item);
        low = _mm_min_epu32(low, words);
        high = _mm_max_epu32(high, words);
        falls |= high ^ words; // stays 0 in a word that is always the highest so far
    }
    const auto least = std::bit_cast<Item>(low), most = std::bit_cast<Item>(high);
    if (std::bit_cast<Item>(falls).slot != 0) sort_by(&Item::slot);

    // A key is half the size of an item, so the passes move half as much. If y does not fit in it, y goes first.
    const int z_bits = std::bit_width(most.z - least.z);
    int y_bits = std::bit_width(most.y - least.y);
    if (z_bits + y_bits + place_bits > 64) {
        sort_by(&Item::y);
        y_bits = 0;
    }
    const std::uint64_t y_mask = (std::uint64_t{1} << y_bits) - 1;
    std::ranges::transform(items_, keys_.begin(), [=](const Item& item) {
        return (std::uint64_t{item.z - least.z} << y_bits | ((item.y - least.y) & y_mask)) << place_bits | item.place;
    });
    radix_sort(keys_, spare_keys_, z_bits + y_bits, [=](std::uint64_t key) { return key >> place_bits; });
}

void DrawList::batch(std::span<const Paint> paints, int place_bits) {
    // One sweep over the quads, so that the sorted order jumps about in a fifteenth of the memory.
    quad_paints_.resize(quads_.size());
    std::ranges::transform(quads_, quad_paints_.begin(),
                           [](const Quad& quad) { return is_finite(quad) ? quad.paint : left_out; });
    latest_batches_.assign(paints.size(), 0);
    order_.resize(quads_.size() + texts_.size());

    std::uint32_t count = 0, batch_count = 0;
    Kind open_kind = Kind::Quads;
    const auto admit = [&](Kind kind, PaintId paint) {
        Batch2D* const open = batches_.empty() ? nullptr : &batches_.back();
        if (open && open->kind == kind && open->paint_count < Batch2D::max_paints &&
            can_share_a_call(paints[open->paints[0]], paints[paint]))
            open->paints[open->paint_count++] = paint;
        else
            batches_.push_back({kind, count, 0, 1, {paint}});
        open_kind = kind;
        latest_batches_[paint] = batch_count = static_cast<std::uint32_t>(batches_.size());
    };
    const auto append = [&](Kind kind, std::uint32_t place, PaintId paint) {
        if (paint >= paints.size()) return;
        if (latest_batches_[paint] != batch_count || kind != open_kind || count == 0) [[unlikely]]
            admit(kind, paint);
        order_[count++] = place;
    };
    const std::uint64_t place_mask = (std::uint64_t{1} << place_bits) - 1;
    for (const std::uint64_t key : keys_) {
        const auto index = static_cast<std::uint32_t>((key & place_mask) / 2);
        if (key % 2 == 0) {
            append(Kind::Quads, index, quad_paints_[index]);
        } else if (const Run run = runs_[index]; run.kind == Kind::Quads) {
            for (std::uint32_t i = run.first; i < run.first + run.count; ++i) append(Kind::Quads, i, quad_paints_[i]);
        } else if (is_finite(texts_[run.first])) {
            append(Kind::Texts, run.first, texts_[run.first].paint);
        }
    }
    order_.resize(count);
    for (std::size_t i = 0; i < batches_.size(); ++i)
        batches_[i].count = (i + 1 < batches_.size() ? batches_[i + 1].first : count) - batches_[i].first;
}

} // namespace orrery
