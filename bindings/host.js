// The functions that the C++ imports. Emscripten links them into its glue; js/native.ts supplies `Module.host`.
/* global addToLibrary, Module, PThread, wasmModule, wasmTable, HEAPU32, __emscripten_thread_free_data */
addToLibrary({
  sw_throw: (code, format, details) => Module['host'].raise(code, format >>> 0, details >>> 0),
  emscripten_resize_heap: (bytes) => Module['host'].grow(bytes >>> 0),

  // embind wraps each call only to make a returned pointer unsigned, which js/ does itself.
  $getDynCaller__deps: ['$wasmTable'],
  $getDynCaller: (signature, pointer) => wasmTable.get(pointer),

  // Emscripten's own workers load the glue from a URL, which bundlers lose. Ours need only the compiled module.
  __pthread_create_js__deps: [],
  __pthread_create_js: (thread, attributes, routine, argument) => {
    const STACK = 52; // The offset of `stack` in struct pthread; `stack_size` follows it.
    const EAGAIN = 6;
    const [stackTop, stackSize] = HEAPU32.subarray((thread + STACK) >>> 2);
    return Module['host'].spawn({ module: wasmModule, thread, routine, argument, stackTop, stackSize }) ? 0 : EAGAIN;
  },
  _emscripten_thread_cleanup__deps: ['_emscripten_thread_free_data'],
  _emscripten_thread_cleanup: (thread) => __emscripten_thread_free_data(thread),

  $PThread__deps: ['_emscripten_thread_init'],
  $PThread__postset: '',
  $PThread: {
    tlsInitFunctions: [],
    threadInitTLS: () => PThread.tlsInitFunctions.forEach((initialise) => initialise()),
  },
  exit__deps: [],
  exit: (status) => {},
  fd_write__deps: [],
  fd_write__proxy: 'none',
  fd_write: (file, pieces, count, written) => 0,

  // No call is ever proxied from one thread to another.
  _emscripten_thread_mailbox_await__deps: [],
  _emscripten_thread_mailbox_await: (thread) => {},
  _emscripten_notify_mailbox_postmessage__deps: [],
  _emscripten_notify_mailbox_postmessage: (target, current) => {},
  _emscripten_receive_on_main_thread_js__deps: [],
  _emscripten_receive_on_main_thread_js: (index, code, thread, count, args) => {},
  _emscripten_thread_set_strongref: (thread) => {},
  emscripten_check_blocking_allowed__deps: [],
  emscripten_check_blocking_allowed: () => {},
});
