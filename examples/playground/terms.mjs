// What Python's operations mean. A term is a `value` with its JavaScript as `code`. `isFloat` tells 2.0 from 2, and
// `isSelection` marks a tensor whose elements are those of `x`.
import * as sw from 'stridewise';
import { checkCount, checkOperands, checkSubscript } from './limits.mjs';

/** Each comparison's method, and the method for when the tensor is on the right. */
export const COMPARISONS = {
  '<': ['lt', 'gt'],
  '<=': ['le', 'ge'],
  '>': ['gt', 'lt'],
  '>=': ['ge', 'le'],
  '==': ['eq', 'eq'],
  '!=': ['ne', 'ne'],
};

/** Each operator's method, and what it does to two numbers. */
const OPERATORS = {
  '|': ['bitwiseOr'],
  '^': ['bitwiseXor'],
  '&': ['bitwiseAnd'],
  '+': ['add', (a, b) => a + b],
  '-': ['sub', (a, b) => a - b],
  '*': ['mul', (a, b) => a * b],
  '/': ['div', (a, b) => a / b],
  '//': ['floorDivide', (a, b) => Math.floor(a / b)],
  '%': ['remainder', (a, b) => ((a % b) + b) % b],
  '**': ['pow', (a, b) => a ** b],
};

/** None of these gives more elements than it is given. */
export const METHODS = 'abs all any argmax argmin argsort bool flatten float long max mean min size sum'.split(' ');

const valuesOf = (terms) => terms.map(({ value }) => value);
const codeOf = (terms) => terms.map(({ code }) => code).join(', ');
const isNumber = ({ value }) => typeof value === 'number';
export const isTensor = ({ value }) => value instanceof sw.Tensor;
export const isInteger = (term) => isNumber(term) && !term.isFloat;

export const literal = (value) => ({ value, code: typeof value === 'string' ? `'${value}'` : String(value) });

export function number(value, isFloat = !Number.isInteger(value)) {
  if (isFloat ? Number.isFinite(value) : Number.isSafeInteger(value)) return { ...literal(value), isFloat };
  throw new RangeError('This page takes finite numbers, and integers below 2**53.');
}

export const list = (terms) => ({
  value: valuesOf(terms),
  code: `[${codeOf(terms)}]`,
  isFloat: terms.some(({ isFloat }) => isFloat),
});

/** An object of keywords, from pairs of a name and a term. */
export const keywords = (pairs) => ({
  value: Object.fromEntries(pairs.map(([name, { value }]) => [name, value])),
  code: `{ ${pairs.map(([name, { code }]) => `${name}: ${code}`).join(', ')} }`,
});

export const field = (self, name) => ({ value: self.value[name], code: `${self.code}.${name}` });

const SW = { value: sw, code: 'sw' };

export function call(self, name, ...args) {
  const term = { value: self.value[name](...valuesOf(args)), code: `${self.code}.${name}(${codeOf(args)})` };
  // Python's any() and all() give a tensor.
  return typeof term.value === 'boolean' ? tensor(term) : term;
}

export function tensor(data) {
  const isMask = [data.value].flat(Infinity).every((value) => typeof value === 'boolean');
  const dtype = data.isFloat ? 'float32' : isMask ? 'bool' : 'int64';
  return call(SW, 'tensor', data, keywords([['dtype', literal(dtype)]]));
}

export function arange(...args) {
  if (!args.every(isInteger)) throw new SyntaxError('On this page, torch.arange takes integers.');
  const [start, end, step = 1] = args.length === 1 ? [0, args[0].value] : valuesOf(args);
  if (step && args.length) checkCount(Math.ceil((end - start) / step), 'The range');
  return call(SW, 'arange', ...args);
}

export function subscript(self, indices) {
  if (indices.some(({ isFloat }) => isFloat)) throw new SyntaxError('An index must be an integer, not a float.');
  checkSubscript(self.value, valuesOf(indices));
  return { ...call(self, 'get', ...indices), isSelection: self.isSelection };
}

/** Applies an op to a tensor and a number, which is spelled so that it stays the float or int that Python read. */
function withNumber(self, scalar, apply) {
  if (scalar.isFloat && Number.isInteger(scalar.value) && self.value.dtype !== 'float32') {
    return apply(call(self, 'float'), scalar);
  }
  try {
    return apply(self, scalar);
  } catch (error) {
    if (!isInteger(scalar) || !error.message.includes('ambiguous')) throw error;
    return apply(self, { value: BigInt(scalar.value), code: `${scalar.code}n` });
  }
}

export function operate(symbol, left, right) {
  const [name, onNumbers] = OPERATORS[symbol] ?? COMPARISONS[symbol].slice(0, 1);
  if (onNumbers && isNumber(left) && isNumber(right)) {
    if (right.value === 0 && /[/%]/.test(symbol)) throw new RangeError('Python cannot divide a number by zero.');
    const value = onNumbers(left.value, right.value);
    return number(value, left.isFloat || right.isFloat || symbol === '/' || !Number.isInteger(value));
  }
  const operands = valuesOf([left, right]);
  if (![left, right].some(isTensor) || operands.some((value) => value === null || Array.isArray(value))) {
    throw new SyntaxError(`On this page, ${symbol} takes a tensor, and a number or another tensor.`);
  }
  checkOperands(operands);
  if (isTensor(left)) return withNumber(left, right, (self, other) => call(self, name, other));
  return withNumber(right, left, (self, other) =>
    symbol in COMPARISONS ? call(self, COMPARISONS[symbol][1], other) : call(SW, name, other, self),
  );
}
