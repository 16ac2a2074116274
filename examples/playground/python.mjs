// Reads a Python subscript of `x` without `eval`. Each part becomes a term of terms.mjs as soon as it is read.
import { checkLength, MOST_DEPTH, MOST_MILLISECONDS } from './limits.mjs';
import { readLine } from './line.mjs';
import * as terms from './terms.mjs';

const { call, COMPARISONS, isTensor, literal, METHODS, operate } = terms;

const TOKEN = /\.\.\.|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?|(?:torch\.)?[a-z_]\w*|[<>=!]=|\/\/|\*\*|\S/gi;
const CONSTANTS = new Map([
  ['None', null],
  ['True', true],
  ['False', false],
]);

/** The operators that bind tighter than comparisons, from the loosest to the tightest. */
const PRECEDENCE = [['|'], ['^'], ['&'], ['+', '-'], ['*', '/', '//', '%']];

const SUPPORTED =
  'This page reads slices, lists, numbers, None, ..., operators, torch.tensor, torch.arange, ' +
  `and x with shape, T and the methods ${METHODS.join(', ')}.`;
const JOIN_MASKS = 'Put each comparison in parentheses, and use &, | and ~, as in (3 < x) & ~(x == 8).';
const NEGATIVE_STEP = 'PyTorch refuses a negative step, and has flip for it. Here it gives a view, as in NumPy.';

const isName = (token = '') => /^[a-z_]/i.test(token);
const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

class Parser {
  /** The tensor `x` goes by `name` in the text. */
  constructor(text, x, name) {
    this.tokens = text.match(TOKEN) ?? [];
    this.x = { value: x, code: 'x', isSelection: true };
    this.name = name;
    this.depth = 0;
    this.deadline = performance.now() + MOST_MILLISECONDS;
    /** Where PyTorch would do something else with the text. */
    this.differences = new Set();
  }

  /** Reads the tensor's name, which may have dots. */
  takesName() {
    const parts = this.name.match(TOKEN);
    return parts.every((part, i) => this.tokens[i] === part) && this.tokens.splice(0, parts.length);
  }

  /** Whether the next token is one of these. `undefined` is the end. */
  sees(...tokens) {
    return tokens.includes(this.tokens[0]);
  }

  /** Reads the next token if it is one of these. */
  takes(...tokens) {
    return this.sees(...tokens) && this.tokens.shift();
  }

  expected(what) {
    const [found] = this.tokens;
    if (this.sees('and', 'or', 'not')) throw new SyntaxError(`"${found}" does not work on masks. ${JOIN_MASKS}`);
    if (this.sees(';')) throw new SyntaxError('This page reads one statement at a time.');
    if (this.sees('"', "'")) throw new SyntaxError('This page reads no strings.');
    if (this.sees('if', 'for', 'lambda')) throw new SyntaxError(`This page does not read "${found}". ${SUPPORTED}`);
    const help = isName(found) || this.sees('=', '@') ? ` ${SUPPORTED}` : '';
    throw new SyntaxError(`Expected ${what}, but found ${found ? `"${found}"` : 'the end'}.${help}`);
  }

  needs(token) {
    return this.takes(token) || this.expected(token);
  }

  /** What `read` reads, separated by commas, up to `closer`. */
  list(read, closer) {
    const items = [];
    while (!this.sees(closer)) {
      items.push(read());
      if (!this.takes(',') && !this.sees(closer)) this.expected(closer ? `a comma or ${closer}` : 'a comma');
    }
    this.tokens.shift();
    return items;
  }

  subscript(self, closer) {
    if (this.sees(closer)) throw new SyntaxError('Type a subscript, such as 0, 1:3, or choose an example.');
    let hasComma = false;
    const indices = this.list(() => {
      const item = this.item();
      hasComma ||= this.sees(',');
      return item;
    }, closer);
    const [{ value, code }] = indices;
    // PyTorch takes a list of 32 or more as one index too.
    if (!hasComma && Array.isArray(value) && value.length < 32 && Array.isArray(value[0]))
      this.differences.add(`PyTorch reads this nested list as x${code}. Here, as in NumPy, it is one index.`);
    // As a pasted line, `x[0] + 1` would mean something else.
    if (!closer && !hasComma && value?.dtype === 'int64' && /^(sw\.\w+\([^,]*, )?x\./.test(code))
      this.differences.add('This was read as indices, between the brackets of x[ ], and not as a whole line.');
    return terms.subscript(self, indices);
  }

  item() {
    if (this.takes('...', 'Ellipsis')) return literal('...');
    const parts = [];
    do parts.push(this.sees(':', ',', ']', undefined) ? undefined : this.expression());
    while (parts.length < 3 && this.takes(':'));
    if (parts.length === 1) return parts[0] ?? this.expected('an index');
    if (!parts.every((part) => !part || part.value === null || terms.isInteger(part)))
      throw new SyntaxError('On this page, the ends and step of a slice must be integers or None.');
    if (parts[2]?.value < 0) this.differences.add(NEGATIVE_STEP);
    return literal(parts.map((part) => part?.value ?? '').join(':'));
  }

  expression() {
    const left = this.binary();
    const symbol = this.takes(...Object.keys(COMPARISONS));
    if (!symbol) return left;
    const right = this.binary();
    if (this.sees(...Object.keys(COMPARISONS))) throw new SyntaxError(`Masks cannot be chained. ${JOIN_MASKS}`);
    return operate(symbol, left, right);
  }

  binary(level = 0) {
    if (level === PRECEDENCE.length) return this.unary();
    let left = this.binary(level + 1);
    while (this.sees(...PRECEDENCE[level])) left = operate(this.tokens.shift(), left, this.binary(level + 1));
    return left;
  }

  unary() {
    if (++this.depth > MOST_DEPTH) throw new RangeError(`This page reads up to ${MOST_DEPTH} levels of nesting.`);
    const term = this.signed();
    this.depth--;
    this.checkTime();
    return term;
  }

  checkTime() {
    if (performance.now() > this.deadline)
      throw new RangeError('This is too much work for the page. Try a smaller shape.');
  }

  signed() {
    if (this.takes('+')) return this.unary();
    if (this.takes('-')) {
      const operand = this.unary();
      return isTensor(operand) ? call(operand, 'neg') : operate('-', literal(0), operand);
    }
    if (this.takes('~')) {
      const operand = this.unary();
      if (!isTensor(operand)) throw new SyntaxError('Put a tensor after ~, as in ~(x > 3).');
      return call(operand, 'bitwiseNot');
    }
    let term = this.atom();
    while (this.sees('[', '.')) {
      if (!isTensor(term)) throw new SyntaxError(`On this page, "${this.tokens[0]}" can only follow a tensor.`);
      term = this.tokens.shift() === '[' ? this.subscript(term, ']') : this.attribute(term);
      this.checkTime();
    }
    return this.takes('**') ? operate('**', term, this.unary()) : term;
  }

  attribute(self) {
    if (this.takes('T')) return { ...terms.field(self, 'T'), isSelection: self.isSelection };
    const isShape = this.takes('shape');
    const name = isShape ? 'size' : this.takes(...METHODS) || this.expected('a method that this page has');
    if (isShape && !this.sees('[')) throw new SyntaxError('Name a dim, as in x.shape[0].');
    const result = call(self, name, ...(isShape ? this.arguments('[', ']') : this.arguments()));
    if (name === 'flatten') return { ...result, isSelection: self.isSelection };
    if (isTensor(result) || terms.isInteger(result)) return result;
    if (name === 'size') throw new SyntaxError('Name a dim, as in x.shape[0].');
    const field = this.takes('.') && this.takes('values', 'indices');
    return field ? terms.field(result, field) : this.expected(`.values or .indices after ${name} along a dim`);
  }

  arguments(opener = '(', closer = ')') {
    this.needs(opener);
    const [positional, named] = [[], []];
    this.list(() => {
      if (this.tokens[1] === '=') named.push([camelCase(this.tokens.splice(0, 2)[0]), this.expression()]);
      else positional.push(this.expression());
    }, closer);
    if (positional.some(isTensor)) throw new SyntaxError('On this page, arguments are numbers and lists.');
    return named.length ? [...positional, terms.keywords(named)] : positional;
  }

  refuseName() {
    const [name, next] = this.tokens;
    if (next === '(' || next === '.' || name.includes('.'))
      throw new SyntaxError(`This page does not have "${name}". ${SUPPORTED}`);
    throw new SyntaxError(
      `"${name}" has no value on this page, which knows only ${this.name}. Write its value instead.`,
    );
  }

  /** All of a whole line, whose result must be made of the tensor's own elements. */
  line(advice) {
    const term = this.expression();
    if (this.sees(',')) throw new SyntaxError('This page shows one result at a time, and this line has several.');
    if (!this.sees(undefined)) this.expected('the end of the line');
    if (term.isSelection) return term;
    throw new SyntaxError(
      `This line computes new values, and this page shows only which elements are selected.${advice}`,
    );
  }

  atom() {
    if (/^\.?\d/.test(this.tokens[0])) {
      const digits = this.tokens.shift().replaceAll('_', '');
      return terms.number(Number(digits), /\D/.test(digits));
    }
    if (CONSTANTS.has(this.tokens[0])) return literal(CONSTANTS.get(this.tokens.shift()));
    if (this.takesName()) return this.x;
    if (this.takes('torch.arange')) return terms.arange(...this.arguments());
    if (this.takes('torch.tensor')) {
      const args = this.arguments();
      if (args.length !== 1) throw new SyntaxError('On this page, torch.tensor takes one list.');
      return terms.tensor(args[0]);
    }
    if (this.takes('(')) {
      const inner = this.expression();
      if (this.sees(',')) throw new SyntaxError('Write a tuple as a list, or without its parentheses.');
      this.needs(')');
      return inner;
    }
    if (isName(this.tokens[0]) && !this.sees('not', 'lambda')) this.refuseName();
    if (!this.takes('[')) this.expected(`a number, a list or ${this.name}`);
    return terms.list(this.list(() => this.expression(), ']'));
  }
}

/** Evaluates Python's `x[text]`, or a whole line, and spells it in JavaScript. Lists its `differences` from PyTorch. */
export function evaluateSubscript(x, text) {
  checkLength(text);
  const { code, name, isWhole, isNamedResult, isWrite } = readLine(text);
  if (isWrite)
    throw new SyntaxError('This line writes to a tensor, and this page only reads. In JavaScript, use set or update.');
  const parser = new Parser(code, x, name);
  const advice = isNamedResult ? '' : ` To select with it, write ${name}[${code}].`;
  const term = isWhole ? parser.line(advice) : parser.subscript(parser.x);
  return { ...term, differences: [...parser.differences] };
}
