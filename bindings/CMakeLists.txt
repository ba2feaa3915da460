function(add_bindings name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PUBLIC ${layers})
  # Glue code: its size matters and its speed does not.
  target_compile_options(${name} PRIVATE -Os)
endfunction()

add_bindings(bindings ${CMAKE_CURRENT_SOURCE_DIR})
add_bindings(full_bindings ${CMAKE_CURRENT_SOURCE_DIR}/full)

function(add_module name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE bindings embind)
  set_target_properties(${name} PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_options(${name} PRIVATE
    --no-entry -sMODULARIZE -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT ${ARGN})
endfunction()

set(threads -pthread -sPTHREAD_POOL_SIZE=Module.poolSize -sPTHREAD_POOL_SIZE_STRICT=2
  -sINITIAL_MEMORY=16MB -sEXPORTED_RUNTIME_METHODS=PThread)
add_module(single)
add_module(threaded ${threads})
# The same with links and updates, which a page that only trains should not download.
add_module(single-full --emit-tsd=single-full.d.cts)
add_module(threaded-full ${threads})
target_link_libraries(single-full PRIVATE full_bindings)
target_link_libraries(threaded-full PRIVATE full_bindings)
