find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

if(CMAKE_CROSSCOMPILING)
  set(host_drive Z:) # Where wine has the files of this machine.
endif()

if(WIN32)
  # Those that need neither gcc nor a Unix shell.
  set(portable config diagnosis fix_offers log_reader msvc plan redaction verdicts)
  list(TRANSFORM portable REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/core/\\0_test.cpp")
  file(GLOB own CONFIGURE_DEPENDS windows/*.cpp app/wizard_test.cpp)
  file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
  set(sources ${portable} ${own} ${support})
else()
  file(GLOB sources CONFIGURE_DEPENDS app/*.cpp core/*.cpp end_to_end/*.cpp screenshots/*.cpp support/*.cpp)
endif()

# One program for all suites: it links once, and the linter reads Qt's headers once.
add_executable(opwright_tests ${sources})
set_target_properties(opwright_tests PROPERTIES AUTOMOC ON)
target_link_libraries(opwright_tests PRIVATE opwright_wizard KF6::Archive Qt6::Test)
target_compile_definitions(opwright_tests PRIVATE OPWRIGHT_SOURCE_DIR="${host_drive}${PROJECT_SOURCE_DIR}"
  OPWRIGHT_PROGRAM="${host_drive}$<TARGET_FILE:opwright>")
target_precompile_headers(opwright_tests PRIVATE <QJsonArray> <QJsonObject> <QProcess> <QTest>)
add_dependencies(opwright_tests opwright)

list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
list(FILTER sources EXCLUDE REGEX "/screenshots_test")
set(homes ${CMAKE_CURRENT_BINARY_DIR}/homes)
foreach(file IN LISTS sources)
  string(REGEX REPLACE ".*/(.+)_test\\.cpp" "\\1" suite ${file})
  add_test(NAME ${suite} COMMAND opwright_tests ${suite})
  if(file MATCHES "/end_to_end/[^/]+$")
    set(home shared)
    if(suite STREQUAL toolchain_fixes)
      set(home own_tools) # What other tools compiled is of little use to it, so it need not wait.
    endif()
    set_tests_properties(${suite} PROPERTIES
      LABELS torch FIXTURES_REQUIRED empty_homes RESOURCE_LOCK ${home} COST 1000 TIMEOUT 3600
      ENVIRONMENT "OPWRIGHT_TEST_HOME=${homes}/${home};QTEST_FUNCTION_TIMEOUT=1800000")
  endif()
endforeach()

# What clang-tidy needs from a build, without compiling.
add_custom_target(generated_headers DEPENDS opwright_wizard_autogen opwright_tests_autogen)

if(WIN32)
  include(windows/tests.cmake)
  return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Network)
target_link_libraries(opwright_tests PRIVATE Qt6::Network)

# Most end-to-end suites share a cache that starts empty, so each op compiles once per run.
# They take turns at it, and their COST starts that long chain first.
add_test(NAME empty_homes COMMAND ${CMAKE_COMMAND} -E rm -rf ${homes})
set_tests_properties(empty_homes PROPERTIES FIXTURES_SETUP empty_homes LABELS torch)

add_test(NAME verdict_table COMMAND ${PROJECT_SOURCE_DIR}/scripts/bench verdicts --only quick)
add_test(NAME faults COMMAND ${PROJECT_SOURCE_DIR}/scripts/bench faults --only quick)
set_tests_properties(verdict_table faults PROPERTIES
  LABELS torch TIMEOUT 3600 SKIP_RETURN_CODE 77 ENVIRONMENT "OPWRIGHT=$<TARGET_FILE:opwright>")

add_test(NAME troubleshooting_page COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/troubleshooting.py --check)
add_test(NAME translations COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/translations.py --check)

foreach(part Answers StoredFiles)
  add_test(NAME frozen_${part} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/frozen/test_frozen.py ${part})
  set_tests_properties(frozen_${part} PROPERTIES LABELS torch ENVIRONMENT "OPWRIGHT=$<TARGET_FILE:opwright>")
endforeach()
