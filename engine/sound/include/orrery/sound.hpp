#pragma once

namespace orrery {

class App;

void sound(App& app);

} // namespace orrery
