#include <orrery/app/app.hpp>
#include <orrery/app/state_hash.hpp>
#include <orrery/reflect/hash.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace orrery {
namespace {

/// Hashes the values of one component a column at a time. Its type is looked into once, and not for each value.
class ColumnHasher {
public:
    void start(const ComponentEntry& entry) {
        pieces_.clear();
        plan(*entry.type, 0);
        keyed_ = {};
        keyed_.add_text(entry.key);
    }

    /// The sum of a hash for each row, so the order of rows plays no part.
    std::uint64_t sum(const detail::Column& column, std::span<const Entity> owners) const {
        std::uint64_t total = 0;
        std::array<reflect::Hasher, 32> block;
        for (std::size_t first = 0; first < owners.size(); first += block.size()) {
            // Field by field over many rows, whose hashes the processor can work on side by side.
            const std::span rows(block.data(), std::min(block.size(), owners.size() - first));
            for (std::size_t i = 0; i < rows.size(); ++i) (rows[i] = keyed_).add(owners[first + i].bits());
            for (const Piece& piece : pieces_) add(rows, piece, column.at(first) + piece.offset, column.stride());
            for (std::size_t i = 0; i < rows.size(); ++i)
                if (!owners[first + i].in_pipeline()) total += rows[i].value();
        }
        return total;
    }

private:
    /// Up to eight plain bytes, or else an object of `type`.
    struct Piece {
        std::size_t offset = 0, size = 0;
        const reflect::Type* type = nullptr;
    };

    void plan(const reflect::Type& type, std::size_t offset) {
        using enum reflect::Kind;
        if (type.kind == Struct && !type.parts) {
            for (const reflect::Field& field : type.fields)
                if (field.is_state()) plan(*field.type, offset + field.offset);
        } else if (std::ranges::contains(std::array{Bool, Integer, Float, Enum, Entity, Vector, Quaternion},
                                         type.kind)) {
            for (std::size_t done = 0; done < type.size; done += 8)
                pieces_.push_back({offset + done, std::min<std::size_t>(8, type.size - done)});
        } else {
            pieces_.push_back({.offset = offset, .type = &type});
        }
    }

    static void add(std::span<reflect::Hasher> rows, const Piece& piece, const std::byte* at, std::size_t stride) {
        const auto add_words = [&](auto size) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                std::uint64_t word = 0;
                std::memcpy(&word, at + i * stride, size);
                rows[i].add(word);
            }
        };
        if (piece.type)
            for (std::size_t i = 0; i < rows.size(); ++i) rows[i].add_object(*piece.type, at + i * stride);
        else if (piece.size == 8)
            add_words(std::integral_constant<std::size_t, 8>());
        else if (piece.size == 4)
            add_words(std::integral_constant<std::size_t, 4>());
        else if (piece.size == 1)
            add_words(std::integral_constant<std::size_t, 1>());
        else
            add_words(piece.size);
    }

    std::vector<Piece> pieces_;
    reflect::Hasher keyed_;
};

void hash_components(const App& app, std::vector<StateHash::Part>& parts) {
    const detail::Database& database = app.world().database();
    database.require_unlocked("hash the world");
    ColumnHasher hasher;
    for (const ComponentEntry& entry : app.catalog().components()) {
        std::uint64_t sum = 0;
        bool started = false;
        const auto add = [&](const detail::Column& column, std::span<const Entity> owners) {
            if (owners.empty()) return;
            if (!std::exchange(started, true)) hasher.start(entry);
            sum += hasher.sum(column, owners);
        };
        const detail::Component& component = database.component(entry.id);
        if (component.sparse)
            add(component.sparse->values, component.sparse->entities());
        else
            for (const detail::Table* table : database.tables().subspan(1))
                if (const detail::Column* const column = component.column_in(table->id()))
                    add(*column, {table->entities(), table->size()});
        if (sum != 0) parts.push_back({StateHash::Kind::Component, entry.key, sum});
    }
}

} // namespace

StateHash StateHash::of(const App& app) {
    const World& world = app.world();
    StateHash hash;
    hash_components(app, hash.parts);
    hash.structure = world.structure_hash();

    const auto add = [&hash](Kind kind, const auto& entry, std::span<const void* const> values) {
        reflect::Hasher part;
        part.add(static_cast<std::uint64_t>(kind));
        part.add_text(entry.key);
        for (const void* value : values) part.add_object(*entry.type, value);
        part.add(values.size());
        if (!values.empty()) hash.parts.push_back({kind, entry.key, part.value()});
    };
    for (const ResourceEntry& entry : app.catalog().resources())
        if (const void* const value = entry.find(world)) add(Kind::Resource, entry, {&value, 1});
    for (const EventEntry& entry : app.catalog().events()) add(Kind::Event, entry, entry.unread(world));
    return hash;
}

std::uint64_t StateHash::whole() const {
    // The parts are summed, so the order in which modules registered them does not matter.
    std::uint64_t sum = 0;
    for (const Part& part : parts) sum += part.value;
    reflect::Hasher all;
    all.add(structure);
    all.add(sum);
    return all.value();
}

} // namespace orrery
