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

# scripts/generate-bindings.mjs writes the list of parts, and the tables of ops.
include(build/generated/parts.cmake)
include_directories(bindings)
add_compile_options(-fvisibility=hidden)
# These must follow the level of optimisation, which would turn vectorising back on.
set(by_hand -fno-vectorize -fno-slp-vectorize -fno-unroll-loops)

# Kernels are vectorised and unrolled by hand, and built for speed. All else is built for size.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR} src/*.cpp bindings/*.cpp)
list(REMOVE_ITEM sources bindings/constants.cpp src/kernels/fusion/lifted.cpp)
set(kernel_sources ${sources})
list(FILTER kernel_sources INCLUDE REGEX "^src/kernels/")
list(FILTER sources EXCLUDE REGEX "^src/kernels/")

option(SANITIZE "Build with ASan and UBSan, for `npm run test:sanitized`" OFF)
list(JOIN parts "|" any_part)
set(in_a_part "^src/[a-z]+/(${any_part})/")

# Makes the object library `name` of the kernels or the other sources that are, or are not, those of parts.
function(add_objects name files mode)
  list(FILTER files ${mode} REGEX ${in_a_part})
  add_library(${name} OBJECT ${files})
  target_precompile_headers(${name} PRIVATE <algorithm> <cmath> <optional> <span> <string_view> <wasm_simd128.h>)
  target_compile_options(${name} PRIVATE ${ARGN} ${by_hand})
  add_dependencies(objects ${name})
endfunction()

add_custom_target(objects)
if(SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  set(hooks ${CMAKE_SOURCE_DIR}/tests/sanitized)
  list(REMOVE_ITEM sources src/runtime/memory.cpp)
  add_objects(core "${sources};${kernel_sources};${hooks}/memory.cpp;${hooks}/workspace.cpp" EXCLUDE ${sanitizers} -O1)
  add_objects(part_rules "${sources};${kernel_sources}" INCLUDE ${sanitizers} -O1)
else()
  # The core's rules are optimised as a whole when linked, which shortens small calls.
  # Every call passes through the bindings and the lowest layers, so those are built for speed too.
  set(common_sources ${sources})
  list(FILTER common_sources INCLUDE REGEX "^(bindings|src/core|src/runtime|src/ops/common)/")
  list(REMOVE_ITEM sources ${common_sources})
  add_objects(common "${common_sources}" EXCLUDE -O2 -flto)
  add_objects(core "${sources}" EXCLUDE -Os -flto)
  add_objects(kernels "${kernel_sources}" EXCLUDE -O2)
  add_objects(part_rules "${sources}" INCLUDE -Os -fPIC)
  add_objects(part_kernels "${kernel_sources}" INCLUDE -O2 -fPIC)
endif()
target_sources(core PRIVATE build/generated/core_ops.cpp)
foreach(part ${parts})
  target_sources(part_rules PRIVATE build/generated/${part}_ops.cpp)
endforeach()

# Never linked: emitted loops are spliced from the instructions of this object.
add_library(lifted OBJECT src/kernels/fusion/lifted.cpp)
target_compile_options(lifted PRIVATE -O2 ${by_hand})
add_custom_command(OUTPUT pieces.cpp
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_SOURCE_DIR}/scripts/lift.mjs $<TARGET_OBJECTS:lifted> pieces.cpp
  DEPENDS lifted $<TARGET_OBJECTS:lifted> scripts/lift.mjs
  VERBATIM)
target_sources(core PRIVATE ${CMAKE_BINARY_DIR}/pieces.cpp)

# Never linked: the build script reads the constants that JavaScript shares out of this archive.
add_library(constants STATIC bindings/constants.cpp)
add_dependencies(objects constants)

# scripts/build-native.mjs writes what each binary must export. Linking at -O1 leaves Binaryen out: that script runs a
# pinned wasm-opt.
add_executable(native $<TARGET_OBJECTS:core>)
set_target_properties(native PROPERTIES
  SUFFIX .js LINK_DEPENDS "${CMAKE_SOURCE_DIR}/bindings/host.js;${CMAKE_BINARY_DIR}/native.exports")
target_link_options(native PRIVATE
  -O1 -msimd128 -lembind --no-entry --profiling-funcs @${CMAKE_BINARY_DIR}/native.exports
  --js-library=${CMAKE_SOURCE_DIR}/bindings/host.js
  -sMODULARIZE -sENVIRONMENT=web,worker -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=wasmBinary,wasmMemory -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore,wasmExports
  -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sINITIAL_MEMORY=4MB -sSTACK_SIZE=1MB
  -sAUTO_NATIVE_LIBRARIES=0)

if(SANITIZE)
  target_link_libraries(native PRIVATE part_rules)
  # The sanitizers' runtime has no build for shared memory without pthreads. Workers never call into it.
  target_link_options(native PRIVATE
    -Wl,--shared-memory,--no-check-features -sMAXIMUM_MEMORY=4GB
    ${sanitizers} --js-library=${hooks}/probe.js --pre-js=${hooks}/grow.js -sINITIAL_MEMORY=32MB -sEXIT_RUNTIME=0)
  set_property(TARGET native APPEND PROPERTY LINK_DEPENDS ${hooks}/probe.js ${hooks}/grow.js)
else()
  target_link_libraries(native PRIVATE common kernels)
  # Past 2 GB, embind would wrap every call to make pointers unsigned, which js/ does itself. So the limit is raised
  # only afterwards, by scripts/embed.mjs.
  target_link_options(native PRIVATE -sSHARED_MEMORY -sMAXIMUM_MEMORY=2GB -sEMBIND_AOT -sMALLOC=none)

  # A part is a shared library, made by the linker alone: Emscripten's would need a relocatable, slower core.
  execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config${EMCC_SUFFIX} LLVM_ROOT
    OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
  foreach(part ${parts})
    set(own "$<FILTER:$<TARGET_OBJECTS:part_rules>;$<TARGET_OBJECTS:part_kernels>,INCLUDE,[.]dir[./]+(src/[a-z]+/${part}/|build/generated/${part}_ops)>")
    add_custom_command(OUTPUT ${part}.wasm
      COMMAND ${llvm}/wasm-ld -shared --experimental-pic --no-export-dynamic --unresolved-symbols=import-dynamic
        --shared-memory --max-memory=4294967296 @${part}.exports "${own}" -o ${part}.wasm
      DEPENDS "${own}" ${CMAKE_BINARY_DIR}/${part}.exports
      COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${part} DEPENDS ${part}.wasm)
  endforeach()

  # The zlib decoder of stb_image, which comes with Emscripten, for js/runtime/inflate.ts. It never allocates there.
  add_custom_command(OUTPUT inflate.wasm
    COMMAND ${CMAKE_CXX_COMPILER} -c -x c++ ${EMSCRIPTEN_ROOT_PATH}/third_party/stb_image.h -o inflate.o -Oz -w -DNDEBUG
      -DSTB_IMAGE_IMPLEMENTATION -DSTBI_ONLY_ZLIB -DSTBI_SUPPORT_ZLIB -DSTBI_NO_FAILURE_STRINGS
      "-DSTBI_MALLOC(size)=0" "-DSTBI_REALLOC(block,size)=0" "-DSTBI_FREE(block)="
    COMMAND ${llvm}/wasm-ld inflate.o -o inflate.wasm --no-entry --export=stbi_zlib_decode_noheader_buffer
      --import-memory --initial-memory=65536 -z stack-size=32768
    VERBATIM)
  add_custom_target(inflate DEPENDS inflate.wasm)
  add_dependencies(native inflate)
endif()
