// What differs between Node and browsers: how to start a worker. Nothing is imported, so every bundler accepts it.

/**
 * Runs a function, given as source text, on `data` in a new worker. Resolves to true when the function calls its
 * second argument, and to false if the worker fails first.
 */
type StartWorker = (source: string, data: object) => Promise<boolean>;

interface Platform {
  cores: () => number;
  /** Missing where memory cannot be shared with a worker. */
  startWorker?: StartWorker;
}

interface NodeWorker {
  on(event: string, listener: () => void): NodeWorker;
  unref(): void;
}

interface NodeProcess {
  getBuiltinModule?(name: 'os'): { availableParallelism(): number };
  getBuiltinModule?(name: 'worker_threads'): { Worker: new (source: string, options: object) => NodeWorker };
}

function nodePlatform(node: Required<NodeProcess>): Platform {
  return {
    cores: () => node.getBuiltinModule('os').availableParallelism(),
    startWorker(source, workerData) {
      const { Worker } = node.getBuiltinModule('worker_threads');
      const main = `const t = process.getBuiltinModule('worker_threads'); (${source})(t.workerData, () => t.parentPort.postMessage(0))`;
      // The program's own flags, preloads and streams have no business in this worker.
      const worker = new Worker(main, { eval: true, workerData, execArgv: [], env: {}, stdout: true, stderr: true });
      return new Promise((resolve) => {
        worker
          .on('message', () => resolve(true))
          .on('error', () => resolve(false))
          .unref();
      });
    },
  };
}

const startWebWorker: StartWorker = (source, data) => {
  const main = `onmessage = (event) => { (${source})(event.data, () => postMessage(0)); close(); }`;
  const url = URL.createObjectURL(new Blob([main], { type: 'text/javascript' }));
  const worker = new Worker(url);
  worker.postMessage(data);
  return new Promise((resolve) => {
    worker.onmessage = worker.onerror = (event: Event) => {
      event.preventDefault();
      URL.revokeObjectURL(url);
      resolve(event.type === 'message');
    };
  });
};

const node = (globalThis as { process?: NodeProcess }).process;

export const platform: Platform = node?.getBuiltinModule
  ? nodePlatform(node as Required<NodeProcess>)
  : {
      cores: () => navigator.hardwareConcurrency,
      startWorker: globalThis.crossOriginIsolated ? startWebWorker : undefined,
    };
