#pragma once

#include <orrery/app/script_api.hpp>

namespace orrery::scripting {

class Gateway;
class Mail;

void add_entity_commands(ScriptApi& api, Gateway& gateway);
void add_transform_commands(ScriptApi& api);
void add_event_commands(ScriptApi& api, Mail& mail);

} // namespace orrery::scripting
