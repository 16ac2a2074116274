// The functions that the C++ imports. Emscripten links them into its glue; js/runtime/native.ts supplies `Module.host`.
/* global addToLibrary, Module */
addToLibrary({
  sw_throw: (code, format, details) => Module['host'].raise(code, format >>> 0, details >>> 0),
  sw_spawn: (thread, stackTop) => Module['host'].spawn(thread, stackTop),
  sw_check_stack: () => Module['host'].checkStack(),
  sw_room: () => Module['host'].room(),
  sw_rethrow: () => Module['host'].rethrow(),
  sw_load_module: (slot, bytes, size) => Module['host'].loadModule(slot, bytes >>> 0, size),
  sw_is_memory_shared: () => Module['host'].isShared,
  emscripten_resize_heap: (bytes) => Module['host'].grow(bytes >>> 0),
});
