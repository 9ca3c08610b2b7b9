#pragma once

namespace orrery {

class App;

void tilemaps(App& app);

} // namespace orrery
