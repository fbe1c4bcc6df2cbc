# Found by name: Linguist's CMake package would bring all of Qt's tools with it.
find_program(LRELEASE NAMES lrelease lrelease-qt6 lrelease6 REQUIRED NO_CMAKE_FIND_ROOT_PATH
  HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} /usr/lib/qt6/bin /usr/lib64/qt6/bin)

function(embed_translations target)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
    add_custom_command(OUTPUT ${output} DEPENDS ${source}
      COMMAND ${LRELEASE} -silent ${source} -qm ${output})
    list(APPEND compiled ${output})
  endforeach()
  qt_add_resources(${target} translations
    PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endfunction()
