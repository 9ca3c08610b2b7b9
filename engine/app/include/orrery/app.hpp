// A world, and what is known of the types in it. The log is apart, in <orrery/app/log.hpp>, as it is slow to compile.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/app/headless.hpp>
#include <orrery/app/realtime.hpp>
#include <orrery/ecs.hpp>
