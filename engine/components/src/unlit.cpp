#include <orrery/components/unlit.hpp>
#include <orrery/reflect/describe.hpp>

namespace orrery {

void Unlit::describe(reflect::Describe<Unlit>& type) {
    type.category("Visuals").doc("Keeps the 2D lights off what the entity draws.");
}

} // namespace orrery
