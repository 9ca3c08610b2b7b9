#pragma once

namespace orrery {

class App;

void behaviours(App& app);

} // namespace orrery
