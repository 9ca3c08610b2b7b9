#pragma once

#include "mutation/dice.hpp"

#include <orrery/reflect/fwd.hpp>
#include <orrery/reflect/value.hpp>

#include <functional>
#include <map>
#include <span>

namespace orrery::fuzz {

/// Changes JSON and XML files as trees, so that most mutants get past the parser. Its dictionary is the keys and values
/// that it has learned, each with the place where it belongs.
class TextMutator {
public:
    /// Learns the seeds, which are bundles of files.
    explicit TextMutator(std::span<const std::string> seeds);

    /// Learns a value that may stand under `key`, and all that is in it.
    void learn(const std::string& key, const reflect::Value& value);
    /// Learns each field and enumerator of a type, for those that no seed has. Gives a value of the type.
    reflect::Value learn(const std::string& key, const reflect::Type& type, int depth = 0);

    /// Mutates one file of a bundle.
    std::string operator()(std::string_view bundle, Dice& dice) const;

    /// Is offered each place that is to be changed, and says whether it did that.
    std::function<bool(reflect::Value& place, Dice& dice)> specialist;

private:
    struct Place {
        std::string key;
        reflect::Value* value;
    };

    static void list_places(const std::string& key, reflect::Value& value, std::vector<Place>& places);
    void mutate(const Place& place, std::span<const std::string> names, Dice& dice) const;
    void mutate_object(const Place& place, std::span<const std::string> names, Dice& dice) const;

    std::map<std::string, reflect::Value::List> values_by_key_;
    std::map<std::string, reflect::Value::Members> members_by_owner_;
    std::vector<std::string> words_;
};

} // namespace orrery::fuzz
