# Names at once all that a build lacks, as it may be pip that started it.
include(CheckLanguage)
set(missing)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11)
    list(APPEND missing "gcc 11 or newer")
  endif()
  find_package(Qt6 6.4 QUIET COMPONENTS Core)
  find_package(ZLIB QUIET)
  # Found by name: Linguist's CMake package would bring all of Qt's tools with it.
  find_program(LRELEASE NAMES lrelease lrelease-qt6 lrelease6 NO_CMAKE_FIND_ROOT_PATH
    HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} /usr/lib/qt6/bin /usr/lib64/qt6/bin)
  if(NOT Qt6_FOUND)
    list(APPEND missing "Qt 6.4 or newer, with its headers")
  endif()
  if(NOT LRELEASE)
    list(APPEND missing "Qt's lrelease")
  endif()
  if(NOT ZLIB_FOUND)
    list(APPEND missing "zlib's headers")
  endif()
else()
  # So that the next try looks again.
  unset(CMAKE_CXX_COMPILER CACHE)
  list(APPEND missing "a C++ compiler")
endif()

if(missing)
  list(JOIN missing "; " missing)
  message(FATAL_ERROR "Opwright cannot be built here. This is missing: ${missing}.\n"
    "  Debian, Ubuntu:   sudo apt install g++ qt6-base-dev qt6-l10n-tools zlib1g-dev\n"
    "  Fedora, RHEL:     sudo dnf install gcc-c++ qt6-qtbase-devel qt6-linguist zlib-devel\n"
    "  No administrator: conda install -c conda-forge cxx-compiler qt6-main zlib\n"
    "Or install the wheel that 'scripts/package wheel' makes elsewhere. It needs none of these.")
endif()
if(WIN32 AND SKBUILD)
  message(FATAL_ERROR "On Windows, pip cannot build Opwright. Install its wheel or its installer.")
endif()
