# Sources of libraries that the system lacks, fetched by hash into the developer's cache.
if(DEFINED ENV{OPWRIGHT_DEV_CACHE})
  set(dev_cache $ENV{OPWRIGHT_DEV_CACHE})
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(dev_cache $ENV{XDG_CACHE_HOME}/opwright-dev)
elseif(CMAKE_HOST_WIN32)
  file(TO_CMAKE_PATH "$ENV{LOCALAPPDATA}/opwright-dev" dev_cache)
else()
  set(dev_cache $ENV{HOME}/.cache/opwright-dev)
endif()

# fetch_source(FOLDER SHA256 PATH_IN_DEBIANS_POOL [URL...]): FOLDER is the one in the tarball.
function(fetch_source folder sha256 in_pool)
  if(EXISTS ${dev_cache}/${folder})
    return()
  endif()
  # Debian keeps the tarballs, on whichever mirror this machine uses.
  execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Identifier: Packages"
    OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCHALL "https?://[^\n]+" mirrors "${mirrors}")
  list(APPEND mirrors https://deb.debian.org/debian/ https://archive.debian.org/debian/)
  list(REMOVE_DUPLICATES mirrors)
  list(TRANSFORM mirrors APPEND pool/main/${in_pool})

  # Builds that run side by side share the cache.
  file(LOCK ${dev_cache}/.${folder}.lock GUARD FUNCTION)
  set(tarball ${dev_cache}/${folder}.tar.xz)
  foreach(url IN LISTS ARGN mirrors)
    if(NOT EXISTS ${dev_cache}/${folder})
      file(DOWNLOAD ${url} ${tarball} INACTIVITY_TIMEOUT 20 TIMEOUT 120 STATUS ignored)
      file(SHA256 ${tarball} actual)
      if(actual STREQUAL sha256)
        file(ARCHIVE_EXTRACT INPUT ${tarball} DESTINATION ${tarball}.part)
        file(RENAME ${tarball}.part/${folder} ${dev_cache}/${folder})
      endif()
    endif()
  endforeach()
  file(REMOVE_RECURSE ${tarball} ${tarball}.part)
  if(NOT EXISTS ${dev_cache}/${folder})
    message(FATAL_ERROR "${in_pool} could not be downloaded. Install that library's development "
      "package, or unpack the tarball in ${dev_cache}.")
  endif()
endfunction()
