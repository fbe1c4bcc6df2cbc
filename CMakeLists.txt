cmake_minimum_required(VERSION 3.25)
project(Opwright VERSION 0.1.0 LANGUAGES CXX)

option(OPWRIGHT_GUI "Build the wizard" ON)
option(OPWRIGHT_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
include(cmake/KArchive.cmake)
include(cmake/Translations.cmake)
if(WIN32)
  include(cmake/WindowsResources.cmake)
endif()

# Leaving members out of a designated initializer is how this code asks for their defaults.
if(MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/W3;/utf-8;/bigobj>")
else()
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
endif()
add_compile_definitions(QT_NO_KEYWORDS $<$<BOOL:${WIN32}>:NOMINMAX> $<$<BOOL:${WIN32}>:WIN32_LEAN_AND_MEAN>)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

add_subdirectory(core)
add_subdirectory(app)
if(OPWRIGHT_TESTS AND OPWRIGHT_GUI)
  enable_testing()
  add_subdirectory(tests)
endif()
