// The calls that tests/pytorch/record.py recorded from tests/opinfo.
const assert = require('node:assert/strict');
const { inspect } = require('node:util');
const sw = require('stridewise');
const { callWithInts, camelCase, decode, decodeKeywords, fromBase64, functionNamed } = require('./encoding');
const { isOfEntry } = require('./exports');
const { readOpInfo } = require('./opinfo');

/** Each recorded file, with its lines by the JavaScript name of their op. */
function readFamilies() {
  return readOpInfo().map((file) => {
    const ops = new Map(file.lines.map(({ op }) => [camelCase(op), []]));
    for (const line of file.lines) ops.get(camelCase(line.op)).push(line);
    return { ...file, ops };
  });
}

/** One line of a data file, with inputs of its own. */
class Call {
  #line;
  #storages;
  #bases = new Map();

  constructor(line, storages) {
    this.#line = line;
    this.#storages = storages;
    this.name = camelCase(line.op);
    this.result = line.result;
    this.changed = line.inPlace;
    this.code = line.code;
    this.tolerance = line.tolerance;
    this.scale = line.scale;
    this.levels = line.levels;
    this.fields = line.fields;
    this.check = line.check;
    this.next = line.next;
    this.nextInPlace = line.nextInPlace;
    this.hasPlainForm = functionNamed(this.name) !== undefined || line.method !== undefined;
    const isNew = line.result?.bytes !== undefined && line.result.view === undefined;
    this.takesOut = isNew && this.hasPlainForm && this.name !== 'get' && !isOfEntry(this.name);
    /** Some ops, such as `zero_`, exist only in place. */
    this.isCallable = this.hasPlainForm || (line.inPlace !== undefined && !line.inPlace.refused);
    this.replaceInputs((input) => input);
  }

  #input([position, dtype, shape, stride, offset]) {
    if (!this.#bases.has(position)) this.#bases.set(position, fromBase64(this.#storages[position]));
    const base = this.#bases.get(position);
    const flat = base.numel() === 0 ? sw.empty(0, { dtype }) : base.view(dtype);
    return stride ? flat.asStrided(shape, stride, offset) : flat.view(shape);
  }

  /** Passes each input tensor through `change`. */
  replaceInputs(change) {
    this.tensors = [];
    const tensorOf = (reference) => {
      this.tensors.push(change(this.#input(reference)));
      return this.tensors.at(-1);
    };
    this.args = decode(this.#line.args, tensorOf);
    this.keywords = decodeKeywords(this.#line.kwargs ?? {}, tensorOf);
  }

  #withKeywords(args, extra) {
    const keywords = { ...this.keywords, ...extra };
    return Object.keys(keywords).length === 0 ? args : [...args, keywords];
  }

  #call(fn, args) {
    const { seed } = this.#line;
    if (seed !== undefined) sw.manualSeed(seed);
    return callWithInts(fn, args);
  }

  asFunction(extra) {
    return this.#call(functionNamed(this.name), this.#withKeywords(this.args, extra));
  }

  asMethod(extra) {
    const { method } = this.#line;
    const self = this.args[method];
    const member = self[this.name];
    if (member instanceof sw.Tensor) return member;
    return this.#call(member.bind(self), this.#withKeywords(this.args.toSpliced(method, 1), extra));
  }

  inPlace() {
    const [self, ...rest] = this.args;
    return this.#call(self[`${this.name}_`].bind(self), this.#withKeywords(rest));
  }

  /** As a function if the op has that form, else as a method, and else in place. */
  run(extra) {
    if (functionNamed(this.name)) return this.asFunction(extra);
    return this.hasPlainForm ? this.asMethod(extra) : this.inPlace();
  }

  assertInputsUnchanged() {
    for (const [position, base] of this.#bases)
      assert.equal(Buffer.from(base.toBytes()).toString('base64'), this.#storages[position], 'an input changed');
  }

  toString() {
    return `${this.name}(${inspect(this.#withKeywords(this.args), { depth: 4 }).slice(1, -1)})`;
  }
}

module.exports = { Call, readFamilies };
