// Whether what is about to be saved would load again. Neither check adds to `problems` that hold an error already, as
// it would mostly find the same one.
#pragma once

#include <orrery/app/catalog.hpp>
#include <orrery/reflect/problem.hpp>

namespace orrery::scene {

/// Decodes what was written of an object, so that its type's load hooks have their say. Paths begin with `key`.
/// Says whether it holds a package's component.
bool check_reads_back(const reflect::Type& type, const reflect::Value& written, const Catalog& catalog,
                      std::string_view key, std::vector<reflect::Problem>& problems);

/// Finds what JSON cannot hold or the reader refuses, in a value that will lie `depth` levels down in its file.
void check_json(const reflect::Value& value, int depth, std::vector<reflect::Problem>& problems);

} // namespace orrery::scene
