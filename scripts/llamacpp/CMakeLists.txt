# What scripts/llama builds: llama.cpp's libraries with a64k added, and the programs that drive them.
cmake_minimum_required(VERSION 3.19)
project(a64k-llama C CXX)
get_filename_component(root ../.. ABSOLUTE)

set(BUILD_SHARED_LIBS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
add_subdirectory(${LLAMA_CPP} llama.cpp)
include(${root}/c/ggml/a64k.cmake)

# libllama is most of the compiling, and none of the cycles that are modelled.
if(CMAKE_CROSSCOMPILING)
  target_compile_options(llama PRIVATE -O0)
endif()

add_executable(drive drive.c capture.c)
target_link_libraries(drive llama)

add_executable(replay replay.c)
target_include_directories(replay PRIVATE ${root}/include)
target_link_libraries(replay ggml)

add_executable(test-glue ${root}/test/ggml/glue.c ${root}/test/ggml/limits.c)
target_link_libraries(test-glue ggml m)
file(STRINGS ${LLAMA_CPP}/ggml/include/ggml.h key_lists REGEX ggml_flash_attn_ext_rows)
if(key_lists)
  target_compile_definitions(test-glue PRIVATE HAS_KEY_LISTS)
endif()

add_executable(test-backend-ops ${LLAMA_CPP}/tests/test-backend-ops.cpp ${root}/test/ggml/limits.c)
set_source_files_properties(${LLAMA_CPP}/tests/test-backend-ops.cpp PROPERTIES
  COMPILE_OPTIONS -O1
  COMPILE_DEFINITIONS
    "ggml_backend_supports_op=supports_unless_large;ggml_backend_compare_graph_backend=compare_on_threads")
target_link_libraries(test-backend-ops ggml)
