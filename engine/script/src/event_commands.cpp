#include "commands.hpp"
#include "mail.hpp"

namespace orrery::scripting {

void add_event_commands(ScriptApi& api, Mail& mail) {
    const auto subscribe = [&mail](bool subscribed) {
        return [&mail, subscribed](ScriptCall& call, std::string_view name, std::optional<Entity> entity) {
            mail.subscribe(entity.value_or(call.caller()), name, subscribed);
        };
    };
    api.command("Event", "on", {"name", "entity"},
                "Has the entity's on_NAME(entity, data, sender) called for each event of that name. With no entity, "
                "the caller's.",
                subscribe(true));
    api.command("Event", "off", {"name", "entity"}, "Ends such a subscription.", subscribe(false));
    api.command("Event", "send", {"name", "sender", "data"},
                "Sends an event, with a copy of the data, to all who have subscribed to it.",
                [&mail](std::string name, AnyEntity sender, std::optional<reflect::Value> data) {
                    mail.send({std::move(name), sender.entity, std::move(data).value_or(reflect::Value())});
                });
}

} // namespace orrery::scripting
