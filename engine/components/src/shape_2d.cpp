// What files may say of each shape.
#include <orrery/components/shape_2d.hpp>
#include <orrery/reflect/decoder.hpp>

namespace orrery::shape_2d {
namespace {

constexpr double far = max_shape_size;

template <class T>
void refuse_flawed(reflect::Describe<T>& type) {
    type.load([](T& shape, const reflect::Value& value, reflect::Decoder& decoder) {
        const std::size_t known = decoder.problems.size();
        decoder.read_fields(reflect::type_of<T>(), &shape, value);
        if (decoder.failed(known)) return;
        if (const auto pieces = pieces_of(shape); !pieces) decoder.error(value, pieces.error().reason);
    });
}

} // namespace

void Box::describe(reflect::Describe<Box>& type) {
    type.doc("A rectangle around the origin.");
    type.field(&Box::width).range(0, far).doc("In all.");
    type.field(&Box::height).range(0, far).doc("In all.");
}

void Circle::describe(reflect::Describe<Circle>& type) {
    type.doc("A disc around the origin.");
    type.field(&Circle::radius).range(0, far).doc("Pixels.");
}

void Capsule::describe(reflect::Describe<Capsule>& type) {
    type.doc("Upright, with round ends.");
    type.field(&Capsule::half_height).range(0, far).doc("Of the straight part.");
    type.field(&Capsule::radius).range(0, far).doc("Of the ends.");
}

void Segment::describe(reflect::Describe<Segment>& type) {
    type.doc("A line, solid from both sides.");
    for (const auto end : {&Segment::a, &Segment::b}) type.field(end).range(-far, far).doc("An end.");
    refuse_flawed(type);
}

void Triangle::describe(reflect::Describe<Triangle>& type) {
    type.doc("Three corners that are not in one line.");
    for (const auto corner : {&Triangle::a, &Triangle::b, &Triangle::c})
        type.field(corner).range(-far, far).doc("A corner.");
    refuse_flawed(type);
}

void ConvexPolygon::describe(reflect::Describe<ConvexPolygon>& type) {
    type.doc("A polygon with no dent.");
    type.field(&ConvexPolygon::vertices).range(-far, far).doc("From 3 to 1,024 corners, either way around.");
    refuse_flawed(type);
}

void Polyline::describe(reflect::Describe<Polyline>& type) {
    type.doc("A line through points, solid from both sides.");
    type.field(&Polyline::vertices).range(-far, far).doc("Two or more. To close it, repeat the first.");
    refuse_flawed(type);
}

} // namespace orrery::shape_2d
