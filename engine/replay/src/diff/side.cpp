#include "diff/side.hpp"

#include "archive/untyped_reader.hpp"

#include <orrery/reflect/encoder.hpp>

#include <algorithm>

namespace orrery::replay {
namespace {

using reflect::Value;

Value set_slots(const std::vector<std::uint64_t>& words) {
    Value::List slots;
    for (std::size_t word = 0; word < words.size(); ++word)
        for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1)
            slots.emplace_back(word * 64 + std::countr_zero(bits));
    return slots;
}

} // namespace

Side::Side(std::string_view bytes) : file_(unpack(bytes)), alive_(slots()) {
    const Contents& contents = file_.contents;
    Allowance allowance(file_.unpacked_size);
    for (const Contents::Table& table : contents.tables) {
        for (const std::uint32_t slot : table.slots) alive_[slot] = true;
        for (const Contents::Values& column : table.columns)
            for (Input in(column.bytes, &allowance); const std::uint32_t slot : table.slots) add_cell(slot, column, in);
    }
    for (const auto& [entities, column] : contents.sparse)
        for (Input in(column.bytes, &allowance); const Entity entity : entities) add_cell(entity.index(), column, in);
    std::ranges::stable_sort(cells_, {}, &Cell::slot);

    for (const auto& [from, to] : {std::pair(&contents.resources, &resources_), std::pair(&contents.saved, &saved_)}) {
        for (const Contents::Values& one : *from) {
            Input in(one.bytes, &allowance);
            to->append(one.key, read(one, in));
        }
    }
    for (const Contents::Channel& channel : contents.channels) {
        Value::List unread;
        for (Input in(channel.events.bytes, &allowance); unread.size() < channel.count;)
            unread.push_back(read(channel.events, in));
        events_.append(channel.events.key, std::move(unread));
    }
}

Value Side::read(const Contents::Values& values, Input& in) const {
    return read_untyped(file_.schema, file_.schema[values.type], in);
}

void Side::add_cell(std::uint32_t slot, const Contents::Values& column, Input& in) {
    cells_.push_back({slot, &column, in.rest()});
    read(column, in);
}

Entity Side::entity_at(std::uint32_t slot) const {
    return slot < slots() && alive_[slot] ? Entity(slot, file_.contents.generations[slot]) : Entity();
}

Value Side::components(std::uint32_t slot) const {
    Value all = Value::object();
    Allowance allowance(file_.unpacked_size);
    for (const Cell& cell : std::ranges::equal_range(cells_, slot, {}, &Cell::slot)) {
        Input in(cell.bytes, &allowance);
        Value value = read(*cell.column, in);
        if (cell.column->key == name_key)
            all.append("name", value["text"]);
        else if (cell.column->key == parent_key)
            all.append("parent", value["entity"]);
        else
            all.append(cell.column->key, std::move(value));
    }
    return all;
}

Value Side::pipeline() const {
    reflect::Encoder encoder;
    Value all = encoder.write(file_.contents.pipeline);
    Value systems = Value::object();
    for (const Value& system : all["systems"].items()) systems.append(system["name"].string(), system);
    all.set("systems", std::move(systems));
    return all;
}

Value Side::bookkeeping() const {
    const Contents& contents = file_.contents;
    Value::List rows, free;
    for (const Contents::Table& table : contents.tables)
        for (const std::uint32_t slot : table.slots) rows.emplace_back(entity_at(slot).bits());
    for (const std::uint32_t slot : contents.free_slots)
        free.emplace_back(Entity(slot, contents.generations[slot]).bits());
    free.emplace_back(slots());

    std::map<std::string, Value::List> by_owner;
    for (const Contents::Log& log : contents.logs) by_owner[log.owner].push_back(set_slots(log.marked));
    Value marked = Value::object();
    for (auto& [owner, logs] : by_owner) marked.append(owner, std::move(logs));

    Value readers = Value::object();
    reflect::Encoder encoder;
    for (const Contents::Channel& channel : contents.channels)
        readers.append(channel.events.key, encoder.write(channel.readers));
    return Value::Members{{"ids_to_come", std::move(free)},
                          {"order_of_rows", std::move(rows)},
                          {"order_of_siblings", encoder.write(contents.children)},
                          {"slots_to_report", std::move(marked)},
                          {"event_readers", std::move(readers)}};
}

} // namespace orrery::replay
