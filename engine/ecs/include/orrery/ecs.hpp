// The whole core: World, Schedule, and everything that a system can take as a parameter.
#pragma once

#include <orrery/ecs/cascade.hpp>
#include <orrery/ecs/commands.hpp>
#include <orrery/ecs/dynamic_query.hpp>
#include <orrery/ecs/lookup.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/ecs/random.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/ecs/schedule.hpp>
#include <orrery/ecs/slice.hpp>
#include <orrery/ecs/sub_world.hpp>
#include <orrery/ecs/trace.hpp>
#include <orrery/ecs/tracked.hpp>
#include <orrery/ecs/world.hpp>
