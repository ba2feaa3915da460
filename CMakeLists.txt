# scripts/build.ts runs this under emcmake. A native build makes only the tests, for the sanitizers.
cmake_minimum_required(VERSION 3.25)
project(node2vec-wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Eigen3 REQUIRED NO_MODULE)

# Fused multiply-adds would make results differ between machines.
add_compile_options(-Wall -Wextra -ffp-contract=off -pthread)
if(EMSCRIPTEN)
  # Eigen's vector code needs the SSE flag. Both builds link these same objects.
  add_compile_options(-fwasm-exceptions -msimd128 -mrelaxed-simd -msse4.2)
  add_link_options(
    -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    -Wno-version-check -Wno-pthreads-mem-growth
    # V8 cannot optimise a function while it runs, so hot loops must not be merged into their callers.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0)
endif()

# One library for each folder of src/, which may use only the layers named after it.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC src)
  target_link_libraries(${name} PUBLIC ${ARGN})
  set_property(GLOBAL APPEND PROPERTY layers ${name})
endfunction()

add_layer(core Eigen3::Eigen)
add_layer(graph core)
add_layer(sample graph)
add_layer(train sample)
add_layer(propagate graph)
add_layer(methods train propagate)
add_layer(update methods)
add_layer(analysis core)
add_layer(evaluate analysis graph)
add_layer(links evaluate methods)
get_property(layers GLOBAL PROPERTY layers)

# Two types of one name link without complaint, and then share whichever inline functions the linker saw first.
# One file that includes every header makes that an error. A source file's own types go in an unnamed namespace.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src src/*/*.h)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(all_headers OBJECT ${PROJECT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(all_headers PRIVATE core)

target_compile_options(links PRIVATE -O2)
# Code that leaves its heavy work to others is built for size, since every page downloads it.
target_compile_options(evaluate PRIVATE -Os)
target_compile_options(methods PRIVATE -Os)
target_compile_options(update PRIVATE -Os)
set_source_files_properties(
  src/core/eigenpairs.cpp src/analysis/classifier.cpp src/analysis/clustering.cpp src/analysis/kmeans.cpp
  src/analysis/lbfgs.cpp src/analysis/tasks.cpp src/graph/coarsen.cpp src/graph/colors.cpp
  src/graph/transform.cpp
  PROPERTIES COMPILE_OPTIONS -Os)

# Links a threaded program that runs as `node <target>.cjs`, or natively.
function(run_under_node target)
  target_link_options(${target} PRIVATE -pthread)
  if(EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES SUFFIX .cjs)
    target_link_options(${target} PRIVATE -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sNODERAWFS ${ARGN})
  endif()
endfunction()

if(EMSCRIPTEN)
  add_subdirectory(bindings)
  add_dependencies(single-full all_headers)
else()
  target_include_directories(core SYSTEM PUBLIC ${SIMDE_ROOT}/include)
  target_compile_options(core PUBLIC -w) # The WebAssembly build gives the warnings.
endif()
option(WITH_TESTS "Configure the GoogleTest suite" OFF)
if(WITH_TESTS)
  add_subdirectory(tests/cpp)
endif()
option(WITH_BENCHMARKS "Configure the Google Benchmark suite" OFF)
if(WITH_BENCHMARKS)
  add_subdirectory(benchmarks/cpp)
endif()
