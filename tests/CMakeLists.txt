find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

if(CMAKE_CROSSCOMPILING)
  set(host_drive Z:) # Where wine has the files of this machine.
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
if(WIN32)
  # Those that need neither gcc nor a Unix shell.
  set(portable diagnosis/diagnosis diagnosis/log_reader packages/config rules/fix_offers rules/plan
    rules/portable_rules rules/verdicts rules/wheel_choice toolchain/msvc report/redaction)
  list(TRANSFORM portable REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/core/\\0_test.cpp")
  file(GLOB suites CONFIGURE_DEPENDS windows/*.cpp app/wizard_test.cpp screenshots/*.cpp)
  list(APPEND sources ${portable} ${suites})
  if(NOT OPWRIGHT_GUI)
    list(FILTER sources EXCLUDE REGEX "/(wizard|screenshots)_[a-z_]+\\.cpp$")
  endif()
else()
  file(GLOB suites CONFIGURE_DEPENDS
    app/*.cpp core/*/*.cpp end_to_end/*.cpp long/*.cpp sample/*.cpp screenshots/*.cpp)
  list(APPEND sources ${suites})
endif()

# One program for all suites: it links once, and the linter reads Qt's headers once.
add_executable(opwright_tests ${sources})
target_link_libraries(opwright_tests PRIVATE
  opwright_core $<TARGET_NAME_IF_EXISTS:opwright_wizard> KF6::Archive Qt6::Test)
target_compile_definitions(opwright_tests PRIVATE OPWRIGHT_SOURCE_DIR="${host_drive}${PROJECT_SOURCE_DIR}"
  OPWRIGHT_PROGRAM="${host_drive}$<TARGET_FILE:opwright>")
target_precompile_headers(opwright_tests PRIVATE <QJsonArray> <QJsonObject> <QProcess> <QTest>)
add_dependencies(opwright_tests opwright)

list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
# AUTOMOC would have moc read Qt's headers for each suite, which is nearly all of its time.
foreach(file IN LISTS sources)
  cmake_path(GET file STEM name)
  set(moc ${CMAKE_CURRENT_BINARY_DIR}/moc/${name}.moc)
  add_custom_command(OUTPUT ${moc} COMMAND Qt6::moc -i ${file} -o ${moc} DEPENDS ${file} VERBATIM)
  list(APPEND mocs ${moc})
endforeach()
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/moc)
target_include_directories(opwright_tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/moc)
add_custom_target(generated_headers DEPENDS ${mocs})
add_dependencies(opwright_tests generated_headers)

list(FILTER sources EXCLUDE REGEX "/screenshots_test")
set(homes ${CMAKE_CURRENT_BINARY_DIR}/homes)
foreach(file IN LISTS sources)
  string(REGEX MATCH "([^/]+)/([^/]+)_test\\.cpp$" ignored ${file})
  set(kind ${CMAKE_MATCH_1})
  set(suite ${CMAKE_MATCH_2})
  add_test(NAME ${suite} COMMAND opwright_tests ${suite})
  if(kind MATCHES "^(end_to_end|long)$")
    # Suites that use the same torch and tools take turns at one cache, which starts empty, so that
    # each op compiles once per run. Their COST starts that chain first.
    set(home shared)
    if(suite MATCHES "^(conda|conda_kinds|fetched_tools|first_users|portable)$")
      set(home ${suite})
    endif()
    set_tests_properties(${suite} PROPERTIES
      FIXTURES_REQUIRED empty_homes RESOURCE_LOCK ${home} COST 1000 TIMEOUT 7200
      ENVIRONMENT "OPWRIGHT_TEST_HOME=${homes}/${home}")
  endif()
  if(kind MATCHES "^(end_to_end|sample)$")
    set_tests_properties(${suite} PROPERTIES LABELS torch)
  elseif(kind STREQUAL long)
    set_tests_properties(${suite} PROPERTIES LABELS long)
  endif()
endforeach()

# What clang-tidy needs from a build, without compiling.
if(OPWRIGHT_GUI)
  add_dependencies(generated_headers opwright_wizard_autogen)
endif()

if(WIN32)
  include(windows/tests.cmake)
  return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Network)
target_link_libraries(opwright_tests PRIVATE Qt6::Network)

add_library(failing_writes MODULE preload/failing_writes.cpp)
target_link_libraries(failing_writes PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(opwright_tests PRIVATE OPWRIGHT_FAILING_WRITES="$<TARGET_FILE:failing_writes>")
add_dependencies(opwright_tests failing_writes)

add_test(NAME empty_homes COMMAND ${CMAKE_COMMAND} -E rm -rf ${homes})
set_tests_properties(empty_homes PROPERTIES FIXTURES_SETUP empty_homes LABELS torch)

add_test(NAME verdict_table COMMAND ${PROJECT_SOURCE_DIR}/scripts/bench verdicts --only quick)
add_test(NAME faults COMMAND ${PROJECT_SOURCE_DIR}/scripts/bench faults --only quick)
add_test(NAME packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages/check_packages)
add_test(NAME slurm COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/long/test_slurm.py)
set_tests_properties(verdict_table faults packages slurm PROPERTIES LABELS long TIMEOUT 3600 SKIP_RETURN_CODE 77)

add_test(NAME frozen_answers COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/frozen/test_frozen.py Answers)
add_test(NAME frozen_files COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/frozen/test_frozen.py StoredFiles)
add_test(NAME frozen_projects
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/frozen/test_frozen.py StoredSinceProjects)
set_tests_properties(frozen_answers frozen_files frozen_projects PROPERTIES LABELS torch)
add_test(NAME manual COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_manual.py)
set_tests_properties(verdict_table faults slurm frozen_answers frozen_files frozen_projects manual PROPERTIES
  ENVIRONMENT "OPWRIGHT=$<TARGET_FILE:opwright>")

add_test(NAME published_wheels COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_published_wheels.py)
set_tests_properties(published_wheels PROPERTIES LABELS torch ENVIRONMENT "OPWRIGHT=$<TARGET_FILE:opwright>")

add_test(NAME cpu_info COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_cpu_info.py)
set_tests_properties(cpu_info PROPERTIES LABELS torch)
add_test(NAME layers COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_layers.py)
add_test(NAME ci_scripts COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_ci_scripts.py)
add_test(NAME troubleshooting_page COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/troubleshooting.py --check)
add_test(NAME translations COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/translations.py --check)
