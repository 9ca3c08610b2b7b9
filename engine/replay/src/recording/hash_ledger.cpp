#include "recording/hash_ledger.hpp"

#include <orrery/replay/replayer.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace orrery::replay {

std::vector<std::uint32_t> HashLedger::line_up(const StateHash& hash) {
    // 0 stands for a part that is absent.
    const auto shorten = [](std::uint64_t value) { return std::max(static_cast<std::uint32_t>(value), 1U); };
    std::vector<std::uint32_t> values(parts_.size());
    values[0] = shorten(hash.structure);
    for (const StateHash::Part& part : hash.parts) {
        const auto same = [&](const Part& known) { return known.kind == part.kind && known.key == part.key; };
        const std::size_t place = std::find_if(parts_.begin() + 1, parts_.end(), same) - parts_.begin();
        if (place == parts_.size()) {
            parts_.push_back({part.kind, std::string(part.key), 0});
            values.push_back(0);
        }
        values[place] = shorten(part.value);
    }
    return values;
}

void HashLedger::write(const StateHash& hash, Output& out) {
    const std::vector<std::uint32_t> values = line_up(hash);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::exchange(parts_[i].value, values[i]) == values[i]) continue;
        out.number(i);
        if (i == named_) {
            out.fixed(parts_[i].kind);
            out.text(parts_[i].key);
            ++named_;
        }
        out.fixed(values[i]);
    }
}

void HashLedger::read(Input& in) {
    while (!in.rest().empty()) {
        const std::uint64_t place = in.number();
        if (place > parts_.size()) throw_damaged("a hash is of no known part");
        if (place == parts_.size()) {
            const auto kind = in.fixed<StateHash::Kind>();
            if (kind > StateHash::Kind::Event) throw_damaged("a hash is of no known kind");
            parts_.push_back({kind, std::string(in.text()), 0});
        }
        parts_[place].value = in.fixed<std::uint32_t>();
    }
}

void HashLedger::compare(const StateHash& hash, Divergence& divergence) {
    const std::vector<std::uint32_t> values = line_up(hash);
    divergence.structure = values[0] != parts_[0].value;
    const std::array lists{&divergence.components, &divergence.resources, &divergence.events};
    for (std::size_t i = 1; i < values.size(); ++i)
        if (values[i] != parts_[i].value) lists.at(static_cast<std::size_t>(parts_[i].kind))->push_back(parts_[i].key);
    for (std::vector<std::string>* const keys : lists) std::ranges::sort(*keys);
}

} // namespace orrery::replay
