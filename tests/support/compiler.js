// Watches the modules that fusion emits on this thread, or refuses them as workerd does once it has started.
const isEmitted = (bytes) => Buffer.from(bytes.subarray(0, 64)).includes('\x03run\0\0');

function intercept(onModule, body) {
  const { Module } = WebAssembly;
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      if (isEmitted(bytes)) onModule(bytes);
      return new Module(bytes);
    },
  });
  try {
    return body();
  } finally {
    WebAssembly.Module = Module;
  }
}

/** How many loops `body` compiles. It throws if one is invalid, which the package would take for a refusal. */
function countLoops(body) {
  const validities = [];
  intercept((bytes) => validities.push(WebAssembly.validate(bytes)), body);
  if (validities.includes(false)) throw new Error('an emitted module is invalid');
  return validities.length;
}

function refusingLoops(body) {
  return intercept(() => {
    throw new WebAssembly.CompileError('Wasm code generation disallowed by embedder');
  }, body);
}

module.exports = { countLoops, refusingLoops };
