file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_linux\\.cpp$")
  # windows.h defines words such as "near" as macros, which must not reach other files.
  file(GLOB with_windows_h base/platform/*_windows.cpp)
  set_source_files_properties(${with_windows_h} formats/tar_bz2.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
endif()
add_library(opwright_core STATIC ${sources})
target_include_directories(opwright_core PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(opwright_core PUBLIC OPWRIGHT_VERSION="${PROJECT_VERSION}")
# Targets that reuse the precompiled header need the definitions that the last two bring.
target_link_libraries(opwright_core PRIVATE KF6::Archive bzip2
  PUBLIC Qt6::Core yaml-cpp::yaml-cpp tomlplusplus::tomlplusplus)
if(WIN32)
  target_link_libraries(opwright_core PRIVATE psapi wininet)
endif()
target_precompile_headers(opwright_core PRIVATE
  <QCoreApplication> <QDateTime> <QDir> <QJsonArray> <QJsonDocument> <QJsonObject> <QProcess>
  <QRegularExpression> <QSet> <QVersionNumber> <functional> <optional>)

# These touch every byte of a log or of a source's headers, and are ten times slower unoptimised.
file(GLOB pruning CONFIGURE_DEPENDS compile/pruning/*.cpp)
set_source_files_properties(diagnosis/keyword_search.cpp diagnosis/log_matcher.cpp diagnosis/log_reader.cpp
  ${pruning}
  PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>" SKIP_PRECOMPILE_HEADERS ON)

file(GLOB_RECURSE data CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/ops/*.json ${PROJECT_SOURCE_DIR}/ops/*.py
  ${PROJECT_SOURCE_DIR}/ops/canary/* ${PROJECT_SOURCE_DIR}/ops/portable/*
  ${PROJECT_SOURCE_DIR}/ops/general/include/*
  ${PROJECT_SOURCE_DIR}/resources/*.json
  ${PROJECT_SOURCE_DIR}/resources/icons/*.png ${PROJECT_SOURCE_DIR}/resources/*.html)
list(REMOVE_DUPLICATES data)
list(FILTER data EXCLUDE REGEX "_cache/")
qt_add_resources(opwright_core data PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${data})
embed_clang_cuda_headers(opwright_core)
embed_translations(opwright_core)
