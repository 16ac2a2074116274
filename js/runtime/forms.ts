// Turns an op's declaration into its function, method, in-place and property forms, and sorts out their keywords.
import { Form } from '../generated/constants';
import { adviceFor } from './advice';
import type { Part } from './binary';
import { call, type Op } from './call';
import { isPlainObject, refuseKeyword } from './checks';
import { refuse } from './errors';
import { Overloads } from './overloads';
import { opsOf } from './parts';
import { compilesOnlyAtStart } from './platform';
import { defineMethod, Tensor } from '../tensor/tensor';

/** What scripts/generate-ops.mjs adds up from the tags of a declaration. */
export const enum Has {
  Method = 1,
  InPlace = 2,
  /** An in-place form that changes the tensor's layout and not its values. */
  InPlaceView = 4,
  Property = 8,
  Out = 16,
  /** The last positional parameter is a list that may be spread. */
  Spread = 32,
}

type Callable = (...args: unknown[]) => unknown;

interface Declaration {
  part: Part | undefined;
  index: number;
  name: string;
  text: string;
  has: number;
  fields: string | undefined;
}

/** A declaration as the calls need it. It is parsed at the first call, which keeps loading fast. */
class Signature {
  readonly op: Op;
  readonly positional: number;
  readonly positions = new Map<string, number>();
  /** Where the tensor of a method call goes. */
  readonly self: number;
  readonly overloads: Overloads | undefined;

  /**
   * `text` is like 'input dim|other keepdim;dtype': alternative names share a position, and keywords follow ';'. Where
   * there are alternatives, the overloads follow '/'.
   */
  constructor(label: string, { part, index, text, fields }: Declaration, takesOut: boolean) {
    const [merged, overloads] = text.split('/');
    this.overloads = overloads ? new Overloads(label, overloads) : undefined;
    const [positional, keywords = []] = merged.split(';').map((names) => names.split(' ').filter(Boolean));
    const parameters = [...positional, ...keywords].map((names, position) => {
      for (const alternative of names.split('|')) this.positions.set(alternative, position);
      return names.replace(/\|/g, ' or ');
    });
    if (takesOut) this.positions.set('out', parameters.length);
    this.op = { part, index, address: 0, label, parameters, fields: fields?.split(' ') };
    this.positional = positional.length;
    this.self = this.positions.get('input') ?? 0;
  }

  /** Puts keywords into their positions in `args`, and returns `out`. */
  place(args: unknown[], keywords: Record<string, unknown>): unknown {
    const { label, parameters } = this.op;
    const given = args.length;
    let out;
    let named: unknown[] | undefined;
    for (const key in keywords) {
      // PyTorch takes NumPy's names too. scripts/generate-ops.mjs gives them their types.
      const other = key === 'axis' ? 'dim' : key === 'keepdims' ? 'keepdim' : undefined;
      const name = other !== undefined && this.positions.has(other) ? other : key;
      const position = this.positions.get(name) ?? refuseKeyword(label, key, [...this.positions.keys()], keywords);
      const value = keywords[key];
      if (position === parameters.length) {
        out = value ?? undefined;
      } else if (value === undefined) {
        continue;
      } else if (this.overloads !== undefined && position < this.positional) {
        if (named === undefined) named = [name, value];
        else named.push(name, value);
      } else {
        if (position < args.length && args[position] !== undefined) refuse('argument', label, `${name} is given twice`);
        while (args.length < position) args.push(undefined);
        args[position] = value;
      }
    }
    if (named !== undefined) this.overloads?.place(args, given, named);
    if (keywords.axis !== undefined && (label === 'var' || label === 'std')) this.checkCorrection(args);
    return out;
  }

  /** A line with `axis` is likely to come from NumPy, whose default is not PyTorch's. */
  private checkCorrection(args: unknown[]) {
    const [unbiased, correction] = ['unbiased', 'correction'].map((name) => this.positions.get(name));
    if (unbiased === undefined || correction === undefined || (args[unbiased] ?? args[correction]) != null) return;
    refuse(
      'argument',
      this.op.label,
      "with axis, the default could be NumPy's or PyTorch's; " +
        "write correction: 0 for NumPy's answer, which divides by n, or correction: 1 for PyTorch's, which divides by n - 1",
    );
  }
}

const isOneValue = (value: unknown) => typeof value !== 'object' || Tensor.is(value);

/** Makes one list of the arguments from `first` on, if they are its items. Returns how many arguments that leaves. */
function gatherSpread(args: unknown[], count: number, first: number): number {
  if (count <= first || !(count > first + 1 ? isOneValue(args[first]) : Tensor.is(args[first]))) return count;
  const list = new Array<unknown>(count - first);
  for (let i = first; i < count; i++) list[i - first] = args[i];
  args[first] = list;
  return first + 1;
}

function makeForm(label: string, declaration: Declaration, isMethod: boolean): Callable {
  const { name, has } = declaration;
  const isInPlace = label !== name;
  let parsed: Signature | undefined;
  return function (this: unknown, ...args: unknown[]) {
    const signature = (parsed ??= new Signature(label, declaration, (has & Has.Out) !== 0 && !isInPlace));
    const last = args.length > 0 ? args[args.length - 1] : undefined;
    const keywords = isOneValue(last) || Array.isArray(last) || !isPlainObject(last) ? undefined : last;
    const { op, positional, self } = signature;
    let count = args.length - (keywords === undefined ? 0 : 1);
    if (has & Has.Spread) count = gatherSpread(args, count, positional - (isMethod ? 2 : 1));
    let values = args;
    if (isMethod) {
      values = new Array<unknown>(Math.max(count, self) + 1);
      for (let i = 0; i < count; i++) values[i < self ? i : i + 1] = args[i];
      values[self] = this;
    } else while (args.length > count) args.pop();
    if (values.length > positional) {
      const names = op.parameters.slice(+isMethod, positional).join(', ') || 'none';
      const named = op.parameters.slice(positional).join(', ');
      const list = named === '' ? names : `${names}, and by name { ${named} }`;
      refuse('argument', label, `too many arguments: it takes ${list}${adviceFor(label, values)}`);
    }
    const out = keywords === undefined ? undefined : signature.place(values, keywords);
    if (isInPlace) return call(op, values, has & Has.InPlaceView ? Form.Plain : Form.InPlace, this);
    return call(op, values, out === undefined ? Form.Plain : Form.Out, out);
  };
}

// Adding hundreds of methods to a prototype takes V8 quadratic time, unless a deletion has first made it a dictionary.
for (const key of ['first', 'second']) defineMethod(key, 0);
for (const key of ['first', 'second']) Reflect.deleteProperty(Tensor.prototype, key);

/** Adds an op's methods to Tensor, and returns its function. */
export function declareOp(
  part: Part | undefined,
  index: number,
  name: string,
  text: string,
  has: number,
  fields?: string,
): unknown {
  if (compilesOnlyAtStart) opsOf(part);
  const declaration = { part, index, name, text, has, fields };
  if (has & Has.Method) defineMethod(name, makeForm(name, declaration, true));
  if (has & (Has.InPlace | Has.InPlaceView)) defineMethod(`${name}_`, makeForm(`${name}_`, declaration, true));
  if (has & Has.Property) Object.defineProperty(Tensor.prototype, name, { get: makeForm(name, declaration, true) });
  return makeForm(name, declaration, false);
}
