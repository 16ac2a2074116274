// Reads a Python subscript of `x` without `eval`. Each part becomes a term: its value, and its JavaScript as `code`.
import * as sw from 'stridewise';

const TOKEN = /\.\.\.|\d+\.?\d*|[A-Za-z_][\w.]*|[<>=!]=|\/\/|\S/g;
const CONSTANTS = new Map([
  ['None', null],
  ['True', true],
  ['False', false],
]);

/** Python's operators and their methods, from the loosest to the tightest. */
const OPERATORS = [
  { '<': 'lt', '<=': 'le', '>': 'gt', '>=': 'ge', '==': 'eq', '!=': 'ne' },
  { '|': 'bitwiseOr' },
  { '&': 'bitwiseAnd' },
  { '+': 'add', '-': 'sub' },
  { '*': 'mul', '%': 'remainder', '//': 'floorDivide' },
].map((level) => new Map(Object.entries(level)));

const ARITHMETIC = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  floorDivide: (a, b) => Math.floor(a / b),
};

const literal = (value) => ({ value, code: typeof value === 'string' ? `'${value}'` : String(value) });
const valuesOf = (terms) => terms.map(({ value }) => value);
const codeOf = (terms) => terms.map(({ code }) => code).join(', ');
const isTensor = ({ value }) => value instanceof sw.Tensor;

function method(self, name, ...args) {
  return { value: self.value[name](...valuesOf(args)), code: `${self.code}.${name}(${codeOf(args)})` };
}

function operate(symbol, name, left, right) {
  if (isTensor(left)) return method(left, name, right);
  if (name in ARITHMETIC && [left, right].every(({ value }) => typeof value === 'number')) {
    return literal(ARITHMETIC[name](left.value, right.value));
  }
  throw new SyntaxError(`Put a tensor on the left of ${symbol}, as in x ${symbol} 3.`);
}

class Parser {
  constructor(text, x) {
    this.tokens = text.match(TOKEN) ?? [];
    this.x = { value: x, code: 'x' };
  }

  /** Whether the next token is one of these. `undefined` is the end. */
  sees(...tokens) {
    return tokens.includes(this.tokens[0]);
  }

  takes(token) {
    return this.sees(token) && Boolean(this.tokens.shift());
  }

  expected(what) {
    throw new SyntaxError(`Expected ${what}, but found ${this.tokens.length ? `"${this.tokens[0]}"` : 'the end'}.`);
  }

  /** What `read` reads, separated by commas, up to `closer`. */
  list(read, closer) {
    const terms = [];
    while (!this.sees(closer)) {
      terms.push(read());
      if (!this.takes(',') && !this.sees(closer)) this.expected(closer ? `a comma or ${closer}` : 'a comma');
    }
    this.tokens.shift();
    return terms;
  }

  subscript(self, closer) {
    return method(self, 'get', ...this.list(() => this.item(), closer));
  }

  item() {
    if (this.takes('...') || this.takes('Ellipsis')) return literal('...');
    const parts = [];
    do parts.push(this.sees(':', ',', ']', undefined) ? undefined : this.expression());
    while (parts.length < 3 && this.takes(':'));
    if (parts.length === 1) return parts[0] ?? this.expected('an index');
    const ends = parts.map((part) => part?.value ?? '');
    if (!ends.every((end) => end === '' || Number.isInteger(end)))
      throw new SyntaxError('The ends and step of a slice must be integers or None.');
    return literal(ends.join(':'));
  }

  expression(level = 0) {
    if (level === OPERATORS.length) return this.unary();
    let left = this.expression(level + 1);
    while (OPERATORS[level].has(this.tokens[0])) {
      const symbol = this.tokens.shift();
      left = operate(symbol, OPERATORS[level].get(symbol), left, this.expression(level + 1));
    }
    return left;
  }

  unary() {
    if (this.takes('-')) {
      const operand = this.unary();
      return isTensor(operand) ? method(operand, 'neg') : operate('-', 'sub', literal(0), operand);
    }
    if (this.takes('~')) {
      const operand = this.unary();
      if (!isTensor(operand)) throw new SyntaxError('Put a tensor after ~, as in ~(x > 3).');
      return method(operand, 'bitwiseNot');
    }
    let term = this.atom();
    while (isTensor(term) && this.takes('[')) term = this.subscript(term, ']');
    return term;
  }

  atom() {
    if (/^\d/.test(this.tokens[0])) return literal(Number(this.tokens.shift()));
    if (CONSTANTS.has(this.tokens[0])) return literal(CONSTANTS.get(this.tokens.shift()));
    if (this.takes('x')) return this.x;
    // A list indexes as the tensor made from it does.
    if (this.takes('torch.tensor') && !this.sees('(')) this.expected('(');
    if (this.takes('(')) {
      const inner = this.expression();
      if (this.sees(',')) throw new SyntaxError('Write a tuple as a list, or without its parentheses.');
      return this.takes(')') ? inner : this.expected(')');
    }
    if (!this.takes('[')) this.expected('a number, a list, None, True, False or x');
    const terms = this.list(() => this.expression(), ']');
    return { value: valuesOf(terms), code: `[${codeOf(terms)}]` };
  }
}

/** Evaluates Python's `x[text]`, and spells it in JavaScript. */
export function evaluateSubscript(x, text) {
  const parser = new Parser(text, x);
  return parser.subscript(parser.x);
}
