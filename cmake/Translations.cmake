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
