#include <orrery/components/mesh_3d.hpp>
#include <orrery/reflect/decoder.hpp>

namespace orrery {
namespace {

void load_mesh(Mesh3D& mesh, const reflect::Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<Mesh3D>(), &mesh, value);
    if (mesh.shape == Shape3D::Mesh && mesh.source.empty())
        decoder.error(value, "the shape mesh needs a source; expected a model file, or another shape");
}

} // namespace

void Mesh3D::describe(reflect::Describe<Mesh3D>& type) {
    type.category("Visuals").doc("Draws a model file or, with no source, a shape.");
    type.field(&Mesh3D::source).asset("model").doc("A glTF or GLB file, drawn at its true size with its materials.");
    type.field(&Mesh3D::shape).doc("Drawn if there is no source, as large as the default collider of that shape.");
    type.field(&Mesh3D::color).doc("Multiplies the base colour.");
    type.field(&Mesh3D::texture_id).asset("image").doc("A PNG or JPEG file, in place of any base colour image.");
    type.field(&Mesh3D::unlit).doc("Shows the base colour as it is, whatever the lights.");
    type.field(&Mesh3D::metallic).range(0, 1).doc("Of a shape. A model has its own.");
    type.field(&Mesh3D::roughness).range(0, 1).doc("Of a shape. A model has its own.");
    type.field(&Mesh3D::texture_repeat).doc("How many times images repeat, across and down.");
    type.field(&Mesh3D::shown_in_first_person).doc("Whether a first-person camera on it or on an ancestor sees it.");
    type.load([](auto&... arguments) { load_mesh(arguments...); });
}

} // namespace orrery
