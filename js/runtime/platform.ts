// What differs between runtimes: SIMD, base64 and workers. Nothing is imported, so every bundler accepts it.

/**
 * Runs a function, given as source text, on `data` in a new worker. Resolves to true when the function calls its
 * second argument, and to false if the worker fails first. `stop` asks the function to return.
 */
type StartWorker = (source: string, data: object, stop: () => void) => Promise<boolean>;

interface Platform {
  cores: () => number;
  /** Missing where memory cannot be shared with a worker. */
  startWorker?: StartWorker;
}

interface NodeWorker {
  on(event: string, listener: (value: unknown) => void): NodeWorker;
  unref(): void;
}

interface NodeChannel {
  publish(message: null): void;
  subscribe(listener: () => void): void;
  unsubscribe(listener: () => void): void;
}

interface NodeModules {
  buffer: { Buffer: NodeBuffer };
  diagnostics_channel: { channel(name: string): NodeChannel };
  os: { availableParallelism(): number };
  worker_threads: { Worker: new (source: string, options: object) => NodeWorker };
}

interface NodeBuffer {
  prototype: { fill(this: Uint8Array, pattern: Uint8Array): void };
  allocUnsafeSlow(size: number): Uint8Array;
}

type LoadBuiltin = <Name extends keyof NodeModules>(name: Name) => NodeModules[Name];

const { process: node } = globalThis as { process?: { versions?: { node?: string }; getBuiltinModule?: LoadBuiltin } };

/** The edge runtime of Next.js has a `process` without versions, whose functions throw. */
export const IS_NODE = Boolean(node?.versions?.node);

/** Missing outside Node. */
export const loadBuiltin = IS_NODE ? (node?.getBuiltinModule?.bind(node) as LoadBuiltin | undefined) : undefined;

/** A worker that fails between jobs has no caller to throw in. The other threads do its share. */
const reportEnd = (error: unknown) => console.error('stridewise: a worker thread has failed:', error);

function nodePlatform(load: LoadBuiltin): Platform {
  let channel: NodeChannel | undefined;
  return {
    cores: () => load('os').availableParallelism(),
    startWorker(source, workerData, stop) {
      // Workers keep their runtime's heap alive, and Jest loads a runtime for each file. So a new one stops the others'.
      if (!channel) (channel = load('diagnostics_channel').channel('stridewise:workers')).publish(null);
      const { Worker } = load('worker_threads');
      const main = `const t = process.getBuiltinModule('worker_threads'); (${source})(t.workerData, () => t.parentPort.postMessage(0))`;
      // The program's own flags, preloads and streams have no business in this worker.
      const worker = new Worker(main, { eval: true, workerData, execArgv: [], env: {}, stdout: true, stderr: true });
      channel.subscribe(stop);
      return new Promise((resolve) => {
        worker
          .on('exit', () => channel?.unsubscribe(stop))
          .on('message', () => {
            worker.on('error', reportEnd);
            resolve(true);
          })
          .on('error', () => resolve(false))
          .unref();
      });
    },
  };
}

const startWebWorker = (source: string, data: object) => {
  const main = `onmessage = (event) => { (${source})(event.data, () => postMessage(0)); close(); }`;
  const url = URL.createObjectURL(new Blob([main], { type: 'text/javascript' }));
  return new Promise<boolean>((resolve) => {
    const worker = new Worker(url);
    worker.onmessage = worker.onerror = (event: Event) => {
      event.preventDefault();
      worker.onerror = ({ message }) => reportEnd(message);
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

export const platform = loadBuiltin ? nodePlatform(loadBuiltin) : webPlatform();

/** workerd compiles WebAssembly only while a program starts, so there a part cannot wait for its first call. */
export const compilesOnlyAtStart = globalThis.navigator?.userAgent === 'Cloudflare-Workers';

/** By hand, because an AudioWorklet has no `atob`. `text` is base64url, without padding. */
export function fromBase64(text: string): Uint8Array {
  const digits = new Uint8Array(128);
  for (let i = 0; i < 64; i++)
    digits['ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'.charCodeAt(i)] = i;
  const bytes = new Uint8Array((3 * text.length) >> 2);
  for (let i = 0, at = 0; i < text.length; i += 4, at += 3) {
    const high = (digits[text.charCodeAt(i)] << 18) | (digits[text.charCodeAt(i + 1)] << 12);
    const bits = high | (digits[text.charCodeAt(i + 2)] << 6) | digits[text.charCodeAt(i + 3)];
    bytes[at] = bits >> 16;
    bytes[at + 1] = bits >> 8;
    bytes[at + 2] = bits;
  }
  return bytes;
}

/** `(module (func (result v128) i32.const 0 i8x16.splat i8x16.popcnt))` */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D_1iCw';

if (typeof WebAssembly !== 'object' || !WebAssembly.validate(fromBase64(SIMD_PROBE) as BufferSource)) {
  throw new Error(
    'stridewise needs WebAssembly with SIMD, which this runtime lacks or has turned off. ' +
      'Use Node 20, Chrome 115, Firefox 115, Safari 16.4 or later.',
  );
}
