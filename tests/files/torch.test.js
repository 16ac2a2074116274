const { zipSync } = require('fflate');
const sw = require('stridewise');
const { loadTorch } = require('stridewise/io');
const { assertRefused, withoutLeaks } = require('../support/compare');
const { TORCH_FIXTURES, torchContentsOf } = require('./fixtures');

const fileOf = (wanted) => TORCH_FIXTURES.find(({ name }) => name === wanted).file;

describe('files saved by PyTorch', () => {
  test.each(TORCH_FIXTURES.filter(({ refused }) => !refused))('$name: loads', ({ file, contents }) => {
    withoutLeaks(() => expect(torchContentsOf(loadTorch(file))).toEqual(contents));
  });

  test.each(TORCH_FIXTURES.filter(({ refused }) => refused))('$name: is refused', ({ file, refused }) => {
    assertRefused(() => loadTorch(file), 'format', new RegExp(refused));
  });

  test.each(TORCH_FIXTURES.filter(({ blocked }) => blocked))('$name: blocks only its keys', ({ file, blocked }) => {
    const saved = loadTorch(file);
    const { state } = loadTorch(file, { names: ['state'] });
    assertRefused(() => saved.other, 'format', new RegExp(`'other': .*${blocked}`));
    assertRefused(() => saved.state.list, 'format', new RegExp(`'list': .*${blocked}`));
    assertRefused(() => state.runs[0].then, 'format', new RegExp(`'then': .*${blocked}`));
    assertRefused(() => loadTorch(file, { names: ['other'] }), 'format', new RegExp(`'other': .*${blocked}`));
    expect(state.model.w.tolist()).toEqual([1, 1]);
  });

  test("a scheduler's Counter is an object", () => {
    expect(loadTorch(fileOf('a scheduler')).milestones).toEqual({ 30: 1, 80: 2 });
  });

  test('a write shows in the other views', () => {
    const [whole, half] = loadTorch(fileOf('views'));
    half.fill_(-1);
    expect(whole.get(':', 0, 0).tolist()).toEqual([0, -1]);
  });

  test('__proto__ is a plain key', () => {
    const { keys } = loadTorch(fileOf('protocol 2'));
    expect([Object.hasOwn(keys, '__proto__'), keys.a]).toEqual([true, undefined]);
  });

  test('names picks entries of a dict', () => {
    const file = fileOf('a checkpoint');
    expect(loadTorch(file, { names: ['loss', 'epoch'] })).toEqual({ loss: 0.25, epoch: 3 });
    assertRefused(() => loadTorch(file, { names: ['state_dict'] }), 'argument', /it has 'epoch', 'model'/);
    assertRefused(() => loadTorch(fileOf('one tensor'), { names: ['x'] }), 'format', /entries of a dict/);
  });

  test.each(['one tensor', 'views, legacy'])('%s: every truncation is refused', (name) => {
    const file = fileOf(name);
    for (let length = 16; length < file.length; length++)
      assertRefused(() => loadTorch(file.subarray(0, length)), 'format', /truncated/);
  });

  test('a wrong bit in a storage fails its checksum', () => {
    const file = Buffer.from(fileOf('one tensor'));
    file[file.indexOf(new Uint8Array(Float32Array.of(22, 23).buffer))] ^= 1;
    assertRefused(() => loadTorch(file), 'format', /CRC-32/);
  });
});

describe('pickles that PyTorch would not write', () => {
  const archive = (pickle) =>
    zipSync(
      { 'a/data.pkl': new Uint8Array(Buffer.from(`\x80\x02${pickle}.`, 'latin1')), 'a/data/0': new Uint8Array(8) },
      { level: 0 },
    );
  const string = (text) => `U${String.fromCharCode(text.length)}${text}`;
  const tensor = ({ key = '0', numel = 2, offset = 0, sizes = [2], strides = [1] }) => {
    const integers = (list) => list.map((value) => `I${value}\n`).join('');
    const id = `(${string('storage')}ctorch\nFloatStorage\n${string(key)}${string('cpu')}${integers([numel])}tQ`;
    return `ctorch._utils\n_rebuild_tensor_v2\n(${id}${integers([offset])}(${integers(sizes)}t(${integers(strides)}ttR`;
  };

  const dtype = (code) => `cnumpy\ndtype\n${string(code)}\x85R(K\x03${string('<')}tb`;
  const array = (size, data) =>
    `cnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\n\x85R(K\x01I${size}\n\x85${dtype('u1')}\x89${data}tb`;
  /** Remembers a value, and lists many things that are made from it. */
  const reusing = (value, use, count) => `${value}q\0(${use.repeat(count)}t`;
  const wideIntegers = Array.from({ length: 4097 }, (_, i) => `L${BigInt(i + 1) << 64n}L\n`).join('');

  test.each([
    [/an array of 1000000000 bytes is expected/, array(1e9, 'C\x01a')],
    [/a string of bytes is expected/, array(1, 'K\x01')],
    [/text in Latin-1/, `c_codecs\nencode\n${string('a')}${string('rot13')}\x86R`],
    [/larger than the pickle/, reusing(`B\0\0\x01\0${'a'.repeat(65536)}`, array(65536, 'h\0'), 100)],
    [/larger than the pickle/, reusing(`X\0\0\x01\0${'a'.repeat(65536)}\x85`, 'c_codecs\nencode\nh\0R', 100)],
    [/limit of 4194304 entries/, reusing(`(${'N'.repeat(65536)}t\x85`, 'cbuiltins\nset\nh\0R', 100)],
    [/keys of over 64 bits/, `\x8f(${wideIntegers}\x90`],
    [/not supported pass the limit of 131072/, reusing('ca\nb\n', '}K\0h\0s', 2 ** 17 + 1)],
    [/may contain itself/, '\x8fq\0(h\0\x90'],
    // {0: list, 1: inner}, where list = [inner, a.b] and inner = [list]. The second key would show half of the list.
    [/a.b is not supported/, '}(K\0]q\0(]q\x01h\0aca\nb\neK\x01h\x01u'],
    [/cannot be made/, tensor({ offset: 1 })],
    [/cannot be made/, tensor({ sizes: [2 ** 32 + 1] })],
    [/cannot be made/, tensor({ sizes: Array(17).fill(1), strides: Array(17).fill(1) })],
    [/sizes and strides/, tensor({ strides: [-1] })],
    [/has 8 bytes, not 4000000000/, tensor({ numel: 1e9 })],
    [/lacks 'data\/1'/, tensor({ key: '1' })],
    [/os.getcwd is not supported/, `cos\ngetcwd\n)R0${tensor({})}`],
    [/opcode 0x69/, '(ios\ngetcwd\n'],
    [/a value is missing/, 'N(0'],
    [/a mark is missing/, 't'],
    [/unknown value/, 'h\x05'],
    [/not numbered in order/, 'Nr\xff\xff\xff\x7f'],
    [/do not fit/, ']NNs'],
    [/truncated/, 'X\xff\xff\xff\xff'],
    [/not UTF-8/, string('\xff')],
    [/limit of 64 bytes in an integer/, `\x8a\x41${'\x01'.repeat(65)}`],
    [/limit of 4096 classes/, Array.from({ length: 4097 }, (_, i) => `ca\nb${i}\n`).join('')],
    [/a key has 16384 characters/, `}X\0\x40\0\0${'k'.repeat(16384)}Ns`],
    [/nested deeper than the limit of 256/, `N${'\x85'.repeat(100_000)}`],
    [/limit of 2097152 containers/, ']0'.repeat(2 ** 21 + 1)],
    [/limit of 8388608 opcodes/, 'N0'.repeat(2 ** 22)],
  ])('%s', (message, pickle) => {
    const file = archive(pickle);
    assertRefused(() => loadTorch(file), 'format', message);
  });

  test('what is shared or cyclic stays so', () => {
    const pairs = loadTorch(archive(`${tensor({})}${'q\0h\0\x86'.repeat(200)}`));
    let inner = pairs;
    for (let depth = 0; depth < 200; depth++, [inner] = inner) expect(inner[0] === inner[1]).toBe(true);
    expect(inner).toBeInstanceOf(sw.Tensor);
    const cycle = loadTorch(archive(']q\0h\0a'));
    expect(cycle[0] === cycle).toBe(true);
  });
});
