// What differs between runtimes: SIMD, base64 and workers. Nothing is imported, so every bundler accepts it.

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
  return new Promise<boolean>((resolve) => {
    const worker = new Worker(url);
    worker.onmessage = worker.onerror = (event: Event) => {
      event.preventDefault();
      resolve(event.type === 'message');
    };
    worker.postMessage(data);
  })
    .catch(() => false)
    .finally(() => URL.revokeObjectURL(url));
};

function webPlatform(): Platform {
  // A browser reports each worker that a content security policy refuses, so the others wait to see how the first does.
  let first: Promise<boolean> | undefined;
  const startWorker: StartWorker = (source, data) =>
    first?.then((isUp) => isUp && startWebWorker(source, data)) ?? (first = startWebWorker(source, data));
  return {
    cores: () => navigator.hardwareConcurrency || 1,
    startWorker: globalThis.crossOriginIsolated && typeof Worker === 'function' ? startWorker : undefined,
  };
}

const { process: node, Buffer: NodeBuffer } = globalThis as {
  process?: NodeProcess;
  Buffer?: { from(text: string, encoding: 'base64'): Uint8Array };
};

export const platform = node?.getBuiltinModule ? nodePlatform(node as Required<NodeProcess>) : webPlatform();

export function fromBase64(text: string): Uint8Array {
  if (NodeBuffer) return NodeBuffer.from(text, 'base64');
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** `(module (func (result v128) i32.const 0 i8x16.splat i8x16.popcnt))` */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==';

if (typeof WebAssembly !== 'object' || !WebAssembly.validate(fromBase64(SIMD_PROBE) as BufferSource)) {
  throw new Error(
    'stridewise needs WebAssembly with SIMD, which this runtime lacks or has turned off. ' +
      'Use Node 20, Chrome 94, Firefox 93, Safari 16.4 or later.',
  );
}
