find_package(Qt6 6.4 REQUIRED COMPONENTS Core DBus Network Sql Svg WebSockets Widgets)
find_package(Qt6Keychain REQUIRED)
# Only some layers would have these definitions, which precompiled headers do not allow.
set_target_properties(Qt6::DBus Qt6::Network Qt6::WebSockets PROPERTIES INTERFACE_COMPILE_DEFINITIONS "")
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(yaml-cpp REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# The libraries of src/code/OnDemand.h. This target has their headers and names, and links none of them.
add_library(jobsmith_on_demand INTERFACE)
pkg_check_modules(libarchive REQUIRED libarchive)
pkg_check_modules(libcrypto REQUIRED libcrypto>=3)
pkg_check_modules(libgit2 REQUIRED libgit2)
foreach(module libarchive libcrypto libgit2)
    list(GET ${module}_LINK_LIBRARIES 0 file)
    execute_process(COMMAND ${CMAKE_READELF} --dynamic ${file} OUTPUT_VARIABLE tags COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "\\(SONAME\\)[^[]*\\[([^]]+)" soname "${tags}")
    set(${module}_soname ${CMAKE_MATCH_1})
    list(APPEND on_demand_sonames ${CMAKE_MATCH_1})
    target_include_directories(jobsmith_on_demand SYSTEM INTERFACE ${${module}_INCLUDE_DIRS})
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/Sonames.h.in on-demand/Sonames.h)
target_include_directories(jobsmith_on_demand INTERFACE ${PROJECT_BINARY_DIR}/on-demand)

# QScintilla ships neither a CMake package nor a pkg-config file.
get_target_property(qt_include_dirs Qt6::Core INTERFACE_INCLUDE_DIRECTORIES)
find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h HINTS ${qt_include_dirs} REQUIRED)
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
add_library(QScintilla::QScintilla UNKNOWN IMPORTED)
set_target_properties(QScintilla::QScintilla PROPERTIES
    IMPORTED_LOCATION ${QSCINTILLA_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${QSCINTILLA_INCLUDE_DIR}
    INTERFACE_LINK_LIBRARIES Qt6::Widgets)
