# Adds a64k to the CPU backend of a llama.cpp, whisper.cpp or ggml build. Either configure with
#     -DCMAKE_PROJECT_INCLUDE=/path/to/a64k/c/ggml/a64k.cmake
# or include() this file from a project that builds ggml. docs/llama.md has the rest.
include_guard(GLOBAL)
cmake_policy(VERSION 3.19)

if(NOT TARGET a64k)
  add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/../.." "${CMAKE_BINARY_DIR}/a64k" EXCLUDE_FROM_ALL)
endif()

function(a64k_add_to_ggml)
  if(TARGET ggml-base)
    get_target_property(imported ggml-base IMPORTED)
  endif()
  if(NOT TARGET ggml-base OR imported)
    message(FATAL_ERROR "a64k: this project does not build ggml from its sources")
  endif()
  get_target_property(ggml ggml-base SOURCE_DIR)
  set(executor "${ggml}/ggml-cpu/ggml-cpu.c")

  # ggml's executor is compiled to call a64k_NAME in place of each NAME; hooks.c defines those.
  file(READ "${executor}" text)
  foreach(needed ggml_cpu_extra_compute_forward ggml_cpu_extra_work_size use_ref)
    if(NOT text MATCHES ${needed})
      message(FATAL_ERROR "a64k: unsupported version of ggml: ${executor} has no ${needed}")
    endif()
  endforeach()
  set(hooks ggml_cpu_extra_compute_forward ggml_cpu_extra_work_size)
  set(glue_definitions "")
  if(text MATCHES ggml_compute_forward_rms_norm_mul_fused)
    list(APPEND hooks ggml_compute_forward_rms_norm_mul_fused)
    set(glue_definitions A64K_GGML_FUSES_RMS_NORM)
  endif()
  list(TRANSFORM hooks REPLACE ".+" "\\0=a64k_\\0")
  set_property(SOURCE "${executor}" TARGET_DIRECTORY ggml-base
    APPEND PROPERTY COMPILE_DEFINITIONS ${hooks})

  file(GLOB glue "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.c")
  set_source_files_properties(${glue} TARGET_DIRECTORY ggml-base PROPERTIES
    INCLUDE_DIRECTORIES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../include"
    COMPILE_DEFINITIONS "${glue_definitions}")

  # GGML_CPU_ALL_VARIANTS makes several backends. Each takes a64k's objects, not a link to its
  # archive, so that an installed libggml-cpu.a needs no other library.
  get_directory_property(backends DIRECTORY "${ggml}" BUILDSYSTEM_TARGETS)
  list(FILTER backends INCLUDE REGEX "^ggml-cpu")
  list(FILTER backends EXCLUDE REGEX "-feats$")
  if(NOT backends)
    message(FATAL_ERROR "a64k: ggml's CPU backend is turned off")
  endif()
  foreach(backend IN LISTS backends)
    target_sources(${backend} PRIVATE ${glue} $<TARGET_OBJECTS:a64k>)
    add_dependencies(${backend} a64k)
    message(STATUS "a64k: added to ${backend}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL a64k_add_to_ggml)
