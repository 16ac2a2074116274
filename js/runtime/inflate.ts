// Browsers inflate the binaries in WebAssembly, which at the start of a page is twice as fast as JavaScript.
const PAGE = 65536;

type Decode = (target: number, size: number, source: number, length: number) => number;

/** `inflater` is stb's decoder. It keeps its stack and its tables in the first page of a memory that is then dropped. */
export function inflate(inflater: Uint8Array, deflated: Uint8Array, size: number): Uint8Array {
  const source = PAGE + size;
  const pages = Math.ceil((source + deflated.length) / PAGE);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(inflater as BufferSource), { env: { memory } });
  const bytes = new Uint8Array(memory.buffer);
  bytes.set(deflated, source);
  (exports.stbi_zlib_decode_noheader_buffer as Decode)(PAGE, size, source, deflated.length);
  return bytes.slice(PAGE, source);
}
