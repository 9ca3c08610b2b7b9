#pragma once

namespace orrery {

class App;

void ui(App& app);

} // namespace orrery
