// A preload that takes away what $WITHOUT names, as some runtimes do.
const threads = require('node:worker_threads');

const { Worker } = threads;
const RESTRICTIONS = {
  getBuiltinModule: () => delete process.getBuiltinModule,
  sharedMemory() {
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct(Memory, [limits]) {
        if (limits.shared) throw new RangeError('could not allocate memory');
        return new Memory(limits);
      },
    });
  },
  workingWorkers() {
    threads.Worker = function (_, options) {
      return new Worker('throw new Error("could not start")', options);
    };
  },
  simd: () => (WebAssembly.validate = () => false),
};
RESTRICTIONS[process.env.WITHOUT]();
