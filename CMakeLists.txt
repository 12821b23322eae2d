# For add_subdirectory and FetchContent: defines the static library a64k::a64k.
# Meson builds the tests, the shared library and the installed package.
cmake_minimum_required(VERSION 3.16...3.31)
project(a64k LANGUAGES C)

option(A64K_SVE "Include the SVE and SVE2 kernels" ON)

file(STRINGS sources.txt sources)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources.txt)
add_library(a64k STATIC ${sources})
add_library(a64k::a64k ALIAS a64k)
target_include_directories(a64k PUBLIC include PRIVATE .)
set_target_properties(a64k PROPERTIES
  C_STANDARD 11
  C_EXTENSIONS OFF
  POSITION_INDEPENDENT_CODE ON
  INTERPROCEDURAL_OPTIMIZATION OFF
  UNITY_BUILD OFF)

# The assembly goes through the C compiler, so that both see the same target and definitions.
list(FILTER sources INCLUDE REGEX "\\.S$")
set_source_files_properties(${sources} PROPERTIES
  LANGUAGE C
  COMPILE_OPTIONS "-xassembler-with-cpp;$<$<C_COMPILER_ID:Clang,AppleClang>:-Qunused-arguments>")

# meson.build gives the reason for each flag.
target_compile_options(a64k PRIVATE
  $<IF:$<CONFIG:MinSizeRel>,-Os,-O2> -fno-lto -fno-fast-math
  -ffunction-sections -fdata-sections -fasynchronous-unwind-tables
  "$<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-unknown-warning-option;-Wno-overriding-t-option>")

include(CheckSymbolExists)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
check_symbol_exists(__aarch64__ "" A64K_FOR_AARCH64)
if(A64K_FOR_AARCH64 AND NOT WIN32)
  target_compile_options(a64k PRIVATE -fno-builtin)
  if(NOT APPLE)
    target_compile_options(a64k PRIVATE -mbranch-protection=standard -ffixed-x18)
  endif()
endif()

if(CMAKE_SYSTEM_NAME MATCHES "^Generic")
  target_compile_options(a64k PRIVATE -ffreestanding -fno-stack-protector)
elseif(UNIX)
  target_link_libraries(a64k PRIVATE m)
endif()
if(NOT A64K_SVE)
  target_compile_definitions(a64k PRIVATE A64K_WITH_SVE=0)
endif()
