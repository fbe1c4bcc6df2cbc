# Provides KF6::Archive: the system's, or else the zip part of a release that is fetched by hash
# into the developer's cache. KArchive's own CMake files ask for a newer Qt than its code needs.
find_package(KF6Archive QUIET)
if(KF6Archive_FOUND)
  return()
endif()

set(version 6.13.0)
fetch_source(karchive-${version} 3c9b5dcf3abdfe2761e2153d70d9d667f1ff0fd2f6c80addba7549da954fcc90
  k/kf6-karchive/kf6-karchive_${version}.orig.tar.xz
  https://download.kde.org/stable/frameworks/6.13/karchive-${version}.tar.xz)
set(sources ${dev_cache}/karchive-${version}/src)
set(karchive_licence ${dev_cache}/karchive-${version}/LICENSES/LGPL-2.0-or-later.txt)

set(generated ${PROJECT_BINARY_DIR}/karchive)
configure_file(${sources}/config-compression.h.cmake ${generated}/config-compression.h)
file(CONFIGURE OUTPUT ${generated}/loggingcategory.h CONTENT [[
#pragma once
#include <QLoggingCategory>
inline Q_LOGGING_CATEGORY(KArchiveLog, "kf.archive", QtCriticalMsg)
]])
file(CONFIGURE OUTPUT ${generated}/karchive_export.h CONTENT [[
#pragma once
#include <QtGlobal>
#ifdef KF6Archive_EXPORTS
#define KARCHIVE_EXPORT Q_DECL_EXPORT
#else
#define KARCHIVE_EXPORT Q_DECL_IMPORT
#endif
#define KARCHIVE_NO_EXPORT
#define KARCHIVE_ENABLE_DEPRECATED_SINCE(major, minor) 1
#define KARCHIVE_BUILD_DEPRECATED_SINCE(major, minor) 1
#define KARCHIVE_DEPRECATED_VERSION(major, minor, text)
]])

set(parts karchive kcompressiondevice kfilterbase kgzipfilter klimitediodevice knonefilter kzip)
list(TRANSFORM parts REPLACE ".+" "${sources}/\\0.cpp")
# Shared, so that users can replace it, as its licence (LGPL) asks.
add_library(KF6Archive SHARED ${parts})
add_library(KF6::Archive ALIAS KF6Archive)
set_target_properties(KF6Archive PROPERTIES AUTOMOC ON UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(KF6Archive PRIVATE -w)
target_include_directories(KF6Archive SYSTEM PUBLIC ${sources} ${generated})
target_link_libraries(KF6Archive PUBLIC Qt6::Core PRIVATE ZLIB::ZLIB)
