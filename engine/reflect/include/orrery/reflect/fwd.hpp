// Enough to declare a `describe` function without including the rest.
#pragma once

namespace orrery::reflect {

class Decoder;
class Encoder;
class Value;
struct Part;
struct Type;

template <class T>
class Describe;

/// The description of T, made on first use and kept for good. Defined in type_of.hpp.
template <class T>
const Type& type_of();

/// The extension point for types that cannot have a `describe` function: specialise it with `static Type make()`.
template <class T>
struct Reflect {};

} // namespace orrery::reflect
