# The toolchain and libraries that ./dev installs into .env/.
name: orrery
channels: [conda-forge, nodefaults]
dependencies:
  # toolchain
  - gxx=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - mold=2.40.4
  - clang-tools=22.1.0
  - clang-22=22.1.5
  - shellcheck=0.11.0
  - lua-language-server=3.17.1
  - typescript=5.9.3
  # content and command line
  - cli11=2.7.2
  - glm=1.0.3
  - libhwy=1.4.0
  - libiconv=1.18
  - simdjson=4.6.11
  - pugixml=1.15
  - assimp=6.0.5
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - zlib=1.3.2
  - zstd=1.5.7
  # simulation and scripts
  - jolt-physics=5.5.0
  - lua=5.5.0
  - quickjs=2025.09.13
  # window, picture and sound
  - glfw=3.5.1
  - imgui=1.92.8
  - libvulkan-headers=1.4.341.0
  - libvulkan-loader=1.4.341.0
  - vulkan-memory-allocator=3.3.0
  - vulkan-validation-layers=1.4.341.0
  - mesa-lavapipe=26.2.3
  - shaderc=2026.3
  - freetype=2.14.3
  - harfbuzz=14.6.0
  - fribidi=1.0.17
  - fonts-conda-forge=1
  - openal-soft=1.25.2
  - libsndfile=1.2.2
  # tests and benchmarks
  - gtest=1.17.0
  - entt=3.16.0
  - nlohmann_json=3.12.0
