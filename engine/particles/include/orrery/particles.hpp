#pragma once

namespace orrery {

class App;

void particles(App& app);

} // namespace orrery
