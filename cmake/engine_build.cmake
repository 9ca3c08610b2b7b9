# cmake -DROOT=FOLDER -DVERSION=TEXT -DFLAVOUR=TEXT -DOUT=FILE -P engine_build.cmake
# Writes what a package and a program must agree on. Layouts and inline code can change within one version, so the
# public headers count too.
file(GLOB_RECURSE headers RELATIVE "${ROOT}" "${ROOT}/engine/*.hpp")
list(FILTER headers INCLUDE REGEX "^engine/[^/]+/include/")
set(all "")
foreach(header IN LISTS headers)
    file(SHA256 "${ROOT}/${header}" hash)
    string(APPEND all ${hash})
endforeach()
string(SHA256 all "${all}")
string(SUBSTRING ${all} 0 12 all)
file(CONFIGURE OUTPUT "${OUT}" CONTENT "#pragma once\n#define ORRERY_ENGINE_BUILD \"${VERSION} ${FLAVOUR} ${all}\"\n")
