#pragma once

#include <orrery/ecs/world.hpp>
#include <orrery/script/script.hpp>

#include <map>

namespace orrery::scripting {

/// Who has subscribed to which of the scripts' events. It is only an index: the Script components say.
class Mail {
public:
    /// Handlers that each send two would otherwise fill the memory in a few frames.
    static constexpr std::size_t most_in_a_frame = 100'000;

    explicit Mail(World& world) : world_(world) {}

    void subscribe(Entity entity, std::string_view name, bool subscribed);
    void send(ScriptEvent event);
    /// By rising slot. Linear in the number of scripts after a change, and else in the number found.
    std::vector<Entity> subscribers(std::string_view name);
    /// Says that a Script has come, gone or been written.
    void invalidate() { current_ = false; }
    /// For a frame that is to be run again.
    void forget_sent() { sent_ = 0; }

private:
    World& world_;
    std::map<std::string, std::vector<Entity>, std::less<>> index_;
    bool current_ = false;
    std::uint64_t frame_ = 0;
    std::size_t sent_ = 0;
};

} // namespace orrery::scripting
