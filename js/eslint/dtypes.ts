// What the text of a program says about dtypes, which its types do not.
import type { Node } from 'estree';
import type { OpCall, Source } from './source';

/** `int` is also bool. A `wholeFloat` is spelled as a float, as `2.0` is, but run time sees an integer. */
export type Kind = 'int' | 'float' | 'wholeFloat';

export const oneOf = (names: string) => new Set(names.split(/\s+/));

/** The ops whose result has the dtype of their first operand. */
export const MOVES = oneOf(`clone contiguous expand expandAs flatten flip gather get indexSelect narrow permute repeat
  reshape roll select squeeze t tile transpose tril triu unsqueeze view viewAs`);

const TO_INTEGERS = oneOf(`all any argmax argmin argsort argwhere bitwiseAnd bitwiseNot bitwiseOr bitwiseXor bool
  bucketize byte char countNonzero eq fromImageData ge greater greaterEqual gt int isclose isfinite isin isinf isnan le less
  lessEqual logicalAnd logicalNot logicalOr logicalXor long lt multinomial ne nonzero notEqual oneHot randint randperm
  searchsorted short`);

const TO_FLOATS = oneOf('bfloat16 double float half');

const STAYS_IN_KIND = oneOf('abs amax amin cumsum neg sum');

/** How Python would read a literal number. */
export function kindOfLiteral(source: Source, given: Node): Kind | undefined {
  let node = source.origin(given);
  if (node.type === 'UnaryExpression' && /^[+-]$/.test(node.operator)) node = source.origin(node.argument);
  if (node.type !== 'Literal' || typeof node.value !== 'number') return undefined;
  if (!Number.isSafeInteger(node.value)) return 'float';
  return /^[\d_]*[.e]/i.test(node.raw ?? '') ? 'wholeFloat' : 'int';
}

/** The tensor and the other arguments, in the order of the function form. */
export const operandsOf = ({ self, positional }: OpCall) => (self ? [self, ...positional] : positional);

function kindOfDtype(source: Source, dtype: Node): Kind | undefined {
  const type = source.typeOf(dtype);
  if (!type.isStringLiteral()) return undefined;
  return /int|bool/.test(type.value) ? 'int' : 'float';
}

/** Far more steps than anyone writes. A variable that is made from itself would have no end. */
const MOST_STEPS = 100;

/** The kind of a tensor's dtype, where the calls that made it leave no doubt. */
export function kindOfTensor(source: Source, tensor: Node): Kind | undefined {
  for (let node: Node | undefined = tensor, step = 0; node && step < MOST_STEPS; step++) {
    const call = source.opCall(source.origin(node));
    if (!call || call.isOpen || call.keywords.has('out')) break;
    const { name, keywords, positional } = call;
    const dtype = keywords.get('dtype') ?? (name === 'to' || name === 'view' ? positional[0] : undefined);
    if (dtype && (name !== 'view' || kindOfDtype(source, dtype))) return kindOfDtype(source, dtype);
    if (TO_INTEGERS.has(name)) return 'int';
    if (TO_FLOATS.has(name)) return 'float';
    if (name === 'arange' && positional.every((end) => kindOfLiteral(source, end) === 'int')) return 'int';
    node = MOVES.has(name) || STAYS_IN_KIND.has(name) ? operandsOf(call)[0] : undefined;
  }
  return undefined;
}
