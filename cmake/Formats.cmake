# Provides yaml-cpp::yaml-cpp and tomlplusplus::tomlplusplus: the system's, or else releases that
# are fetched by hash, as bzip2 always is. The licences of what is fetched go to licenses/ in the
# build folder, for packages.
find_package(yaml-cpp 0.7 QUIET)
if(NOT yaml-cpp_FOUND)
  set(yaml jbeder-yaml-cpp-f732014)
  fetch_source(${yaml} 32c85a5f36633a9005b20261b35fccb0d8ec69e9ef16c67de7d5d007944e3709
    y/yaml-cpp/yaml-cpp_0.8.0+dfsg.orig.tar.xz)
  file(GLOB yaml_sources ${dev_cache}/${yaml}/src/*.cpp)
  add_library(yaml-cpp STATIC ${yaml_sources})
  set_target_properties(yaml-cpp PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_compile_definitions(yaml-cpp PUBLIC YAML_CPP_STATIC_DEFINE)
  # This release lacks an include that gcc 15 needs.
  target_compile_options(yaml-cpp PRIVATE -w "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:SHELL:-include cstdint>")
  target_include_directories(yaml-cpp SYSTEM PUBLIC ${dev_cache}/${yaml}/include)
  configure_file(${dev_cache}/${yaml}/LICENSE licenses/yaml-cpp.txt COPYONLY)
endif()
if(NOT TARGET yaml-cpp::yaml-cpp) # Before 0.8 it has no such name.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

find_package(tomlplusplus 3.3 QUIET)
if(NOT tomlplusplus_FOUND)
  set(toml marzer-tomlplusplus-3017243)
  fetch_source(${toml} 0ae736e13a49cc8a0aa7799705cf18bd93f5f56624613e6aa554b65fe2d72768
    t/tomlplusplus/tomlplusplus_3.4.0+ds.orig.tar.xz)
  add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
  target_include_directories(tomlplusplus::tomlplusplus INTERFACE ${dev_cache}/${toml}/include)
  configure_file(${dev_cache}/${toml}/LICENSE licenses/tomlplusplus.txt COPYONLY)
endif()

# micromamba comes compressed with it. It is linked in, as systems differ in the library's name.
set(bzip2 bzip2-1.0.8)
fetch_source(${bzip2} ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269
  b/bzip2/bzip2_1.0.8.orig.tar.gz https://sourceware.org/pub/bzip2/${bzip2}.tar.gz)
enable_language(C)
set(bzip2_sources blocksort bzlib compress crctable decompress huffman randtable)
list(TRANSFORM bzip2_sources REPLACE ".+" "${dev_cache}/${bzip2}/\\0.c")
add_library(bzip2 STATIC ${bzip2_sources})
set_target_properties(bzip2 PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(bzip2 PRIVATE -w "$<$<NOT:$<C_COMPILER_ID:MSVC>>:-O2>")
target_include_directories(bzip2 SYSTEM PUBLIC ${dev_cache}/${bzip2})
configure_file(${dev_cache}/${bzip2}/LICENSE licenses/bzip2.txt COPYONLY)
