// Reads what tests/pytorch/calls.py writes.
const sw = require('stridewise');
const { isOfEntry } = require('./exports');

/** PyTorch's name in JavaScript. A last underscore stays. */
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

const fromBase64 = (text, options) => sw.fromBytes(Buffer.from(text, 'base64'), options);

/** An argument or a result. `tensorOf` makes the tensor for a reference to one. */
function decode(value, tensorOf) {
  if (Array.isArray(value)) return value.map((item) => decode(item, tensorOf));
  if (typeof value !== 'object' || value === null) return value;
  if ('bigint' in value) return BigInt(value.bigint);
  if ('number' in value) return Number(value.number);
  if ('bytes' in value) return fromBase64(value.bytes, { dtype: value.dtype, shape: value.shape });
  return tensorOf(value.tensor);
}

const decodeKeywords = (keywords, tensorOf) =>
  Object.fromEntries(Object.entries(keywords).map(([key, value]) => [camelCase(key), decode(value, tensorOf)]));

const asInt = (value) => (Number.isSafeInteger(value) ? BigInt(value) : value);
const asInts = (value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asInt(item)]))
    : asInt(value);

function withoutFractions(value) {
  if (Array.isArray(value)) return value.map(withoutFractions);
  if (value?.constructor === Object)
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutFractions(item)]));
  return typeof value === 'number' ? Math.trunc(value) : value;
}

/**
 * Every whole number from Python was an int, and every fraction was meant to be cut. Where a plain number is refused
 * for either reason, the call is made again as the message says.
 */
function callWithInts(call, args) {
  try {
    return call(...args);
  } catch (error) {
    if (!(error instanceof sw.TensorError && /ambiguous|lose its fraction/.test(error.message))) throw error;
    return call(...args.map(error.message.includes('ambiguous') ? asInts : withoutFractions));
  }
}

/** Where PyTorch's `any` and `all` give a 0-d tensor, ours may give a boolean. */
const asPyTorchGives = (op, result, expected) =>
  typeof result === 'boolean' && ['any', 'all'].includes(op) ? sw.tensor(result).to(expected.dtype) : result;

/** The function of this name, such as `cat`, `fft.rfft`, `F.unfold` or `vision.nms`, if there is one. */
function functionNamed(name) {
  const [space, member, ...rest] = name.split('.');
  // sw.unfold is F.unfold, which is another op than the method.
  // sw.float and the like are dtypes.
  if (member === undefined) return name === 'unfold' || typeof sw[name] !== 'function' ? undefined : sw[name];
  if (isOfEntry(name)) return rest.reduce((inner, key) => inner[key], require(`stridewise/${space}`)[member]);
  return space === 'F' ? sw[member] : sw[space]?.[member];
}

module.exports = { asPyTorchGives, callWithInts, camelCase, decode, decodeKeywords, fromBase64, functionNamed };
