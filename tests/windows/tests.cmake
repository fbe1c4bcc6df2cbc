set(recordings ${CMAKE_CURRENT_BINARY_DIR}/recordings)
target_compile_definitions(opwright_tests PRIVATE OPWRIGHT_RECORDINGS="${host_drive}${recordings}")
add_windows_resources(opwright_tests)

add_executable(stand_in windows/stand_in/stand_in.cpp)
target_link_options(stand_in PRIVATE $<$<BOOL:${MINGW}>:-municode -static>)
add_dependencies(opwright_tests stand_in)

# These expect a machine without Visual Studio, and OPWRIGHT_TEST_PYTHON.
set(under_wine windows_build windows_discovery windows_own_python windows_portable windows_process)
if(OPWRIGHT_GUI)
  list(APPEND under_wine wizard wizard_portable)
endif()
set_tests_properties(${under_wine} PROPERTIES
  LABELS wine TIMEOUT 1800)

if(CMAKE_CROSSCOMPILING)
  add_test(NAME msvc_commands COMMAND ${CMAKE_CURRENT_LIST_DIR}/check_commands ${recordings})
  set_tests_properties(windows_build PROPERTIES FIXTURES_SETUP recordings)
  set_tests_properties(msvc_commands PROPERTIES FIXTURES_REQUIRED recordings)
endif()
if(CMAKE_CROSSCOMPILING AND OPWRIGHT_GUI)
  add_test(NAME installer COMMAND ${CMAKE_CURRENT_LIST_DIR}/check_installer)
  add_test(NAME windows_kernels COMMAND ${CMAKE_CURRENT_LIST_DIR}/check_kernels $<TARGET_FILE:opwright>)
  add_test(NAME windows_users COMMAND ${CMAKE_CURRENT_LIST_DIR}/check_users $<TARGET_FILE:opwright>)
  set_tests_properties(installer windows_kernels windows_users PROPERTIES TIMEOUT 5400)
endif()
