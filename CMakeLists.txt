cmake_minimum_required(VERSION 3.20)
project(stridewise CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(src)
# -pthread only turns atomics on. No pthreads are linked.
add_compile_options(
  -msimd128 -pthread -fno-exceptions -fno-strict-aliasing -fwrapv -fno-math-errno -fno-threadsafe-statics -DNDEBUG
  -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-missing-designated-field-initializers)

# Download size is a budget: kernels are vectorised and unrolled by hand, and everything else is built small. The
# latter is optimised as a whole when linked, which shortens small calls.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS src/kernels/*.cpp)
add_library(kernels OBJECT ${kernel_sources})
target_compile_options(kernels PRIVATE -O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops)
target_precompile_headers(kernels PRIVATE <algorithm> <cmath> <wasm_simd128.h>)

file(GLOB_RECURSE other_sources CONFIGURE_DEPENDS src/core/*.cpp src/runtime/*.cpp src/engine/*.cpp src/ops/*.cpp bindings/*.cpp)
list(FILTER other_sources EXCLUDE REGEX "bindings/constants.cpp$")
# scripts/generate-bindings.mjs writes the table of ops.
add_executable(native ${other_sources} build/generated/op_table.cpp)
target_include_directories(native PRIVATE bindings)
target_compile_options(native PRIVATE -Os -flto -fno-vectorize -fno-slp-vectorize -fno-unroll-loops)
target_precompile_headers(native PRIVATE <algorithm> <cmath> <optional> <span> <string_view> <wasm_simd128.h>)
target_link_libraries(native PRIVATE kernels)
set_target_properties(native PROPERTIES SUFFIX .js LINK_DEPENDS ${CMAKE_SOURCE_DIR}/bindings/host.js)

# Never linked: the build script reads the constants that JavaScript shares out of this archive.
add_library(constants STATIC bindings/constants.cpp)

# Linking at -O1 leaves Binaryen out: the build script runs a pinned wasm-opt.
target_link_options(native PRIVATE
  -O1 -msimd128 -lembind --no-entry --profiling-funcs
  --js-library=${CMAKE_SOURCE_DIR}/bindings/host.js
  -sMODULARIZE -sENVIRONMENT=web,worker -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=wasmBinary,wasmMemory -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore
  -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sSTACK_SIZE=1MB -sAUTO_NATIVE_LIBRARIES=0)

option(SANITIZE "Build with ASan and UBSan, for `npm run test:sanitized`" OFF)
if(SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  set(hooks ${CMAKE_SOURCE_DIR}/tests/sanitized)
  set_source_files_properties(src/runtime/memory.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(native PRIVATE ${hooks}/memory.cpp ${hooks}/workspace.cpp)
  target_compile_options(kernels PRIVATE ${sanitizers} -O1)
  target_compile_options(native PRIVATE ${sanitizers} -O1 -fno-lto)
  # The sanitizers' runtime has no build for shared memory without pthreads. Workers never call into it.
  target_link_options(native PRIVATE
    -Wl,--shared-memory,--no-check-features -sMAXIMUM_MEMORY=4GB
    ${sanitizers} --js-library=${hooks}/probe.js --pre-js=${hooks}/grow.js -sINITIAL_MEMORY=32MB -sEXIT_RUNTIME=0)
  set_property(TARGET native APPEND PROPERTY LINK_DEPENDS ${hooks}/probe.js ${hooks}/grow.js)
else()
  # -Oz would add a tenth to a small call, so it is for the code that the common ones do not pass through.
  set(smallest_sources ${other_sources})
  list(FILTER smallest_sources INCLUDE REGEX
    "/src/ops/[a-z]+/[a-z_]+.cpp$|/(fft/plan|linalg/spectrum|fusion/(deferred|expression|fusion)|window/window).cpp$")
  list(FILTER smallest_sources EXCLUDE REGEX
    "/(common|copy|index|view)/[a-z_]+.cpp$|/(arithmetic|cat|comparison|factories|matmul|min_max|softmax|sort|sum).cpp$")
  set_source_files_properties(${smallest_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  # Past 2 GB, embind would wrap every call to make pointers unsigned, which js/ does itself. So the limit is raised
  # only afterwards, by scripts/embed.mjs.
  target_link_options(native PRIVATE -sSHARED_MEMORY -sMAXIMUM_MEMORY=2GB -sEMBIND_AOT -sMALLOC=none)
  # Between files, a call is inlined only where that is no larger.
  target_link_options(native PRIVATE -Wl,-mllvm,-inline-threshold=0)
endif()
