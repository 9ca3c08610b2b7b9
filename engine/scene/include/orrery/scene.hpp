// Scene and project files, in and out.
#pragma once

#include <orrery/app.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/component_bag.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/load.hpp>
#include <orrery/scene/prefab.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/scene/save.hpp>
