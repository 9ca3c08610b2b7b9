// Run-time descriptions of C++ types, and what follows from them: loading, dumping and hashing.
#pragma once

#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/describe.hpp>
#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/hash.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/reflect/type.hpp>
#include <orrery/reflect/type_builder.hpp>
#include <orrery/reflect/type_of.hpp>
#include <orrery/reflect/unknown_keys.hpp>
#include <orrery/reflect/value.hpp>
