// JavaScript has one kind of number, so only the source shows whether Python had `1` or `1.0`.
import type { Node } from 'estree';
import { type Kind, kindOfLiteral, kindOfTensor, MOVES, oneOf, operandsOf } from './dtypes';
import { type OpCall, parentOf, type Source, typedRule } from './source';

/** The ops that give floats in Python for an integer tensor and a float. */
const PROMOTING = oneOf(
  'add clamp clampMax clampMin clip floorDivide fmod mul multiply pow remainder rsub sub subtract',
);

/** With these operands, an op is only ever written to convert to floats. */
const NEUTRAL: Record<string, number | undefined> = { add: 0, mul: 1, multiply: 1 };

const CONVERSIONS = oneOf('bfloat16 bool byte cdouble cfloat char double float half int long short to type typeAs');

/** Whether the next call, beyond any views, gives the same for integers as for floats. */
function isConverted(source: Source, node: Node): boolean {
  const member = parentOf(node);
  const next = member.type === 'MemberExpression' ? source.opCall(parentOf(member)) : undefined;
  if (next?.self !== node) return false;
  if (MOVES.has(next.name)) return isConverted(source, next.node);
  const isDivision =
    next.name === 'div' &&
    next.node.arguments.length === 1 &&
    next.keywords.size === 0 &&
    source.isPrimitive(next.positional[0], 'number');
  return CONVERSIONS.has(next.name) || isDivision;
}

/** The kinds of all the numbers in nested lists. A list in a variable counts if it cannot be changed by a method. */
function kindsIn(source: Source, data: Node, outer: Node[] = []): (Kind | undefined)[] {
  const node = source.origin(data);
  if (node.type !== 'ArrayExpression') return [kindOfLiteral(source, node)];
  const uses = data.type === 'Identifier' ? (source.variableOf(data)?.references ?? []) : [];
  if (outer.includes(node) || uses.some(({ identifier }) => parentOf(identifier).type === 'MemberExpression'))
    return [undefined];
  return node.elements.flatMap((element) => (element ? kindsIn(source, element, [...outer, node]) : [undefined]));
}

export const literalDtype = typedRule(
  "Require the dtype where a literal would not give Python's",
  {
    integers: 'Python makes int64 of these integers, and {{name}} makes float32. Name the dtype.',
    floats: 'JavaScript reads {{literal}} as an integer, so {{name}} gives integers here, where Python gives floats.',
    conversion: 'JavaScript reads {{literal}} as an integer, so it does not convert to floats. Call float().',
  },
  (source, report) => {
    const textOf = (node: Node) => source.code.getText(node);

    /** The text of a call, with `text` in the place of a range in it. */
    function spliced({ node }: OpCall, [start, end]: number[], text: string): string {
      const [first, last] = node.range as number[];
      return source.code.text.slice(first, start) + text + source.code.text.slice(end, last);
    }

    function withDtype(call: OpCall, dtype: string): string {
      const last = call.node.arguments[call.node.arguments.length - 1];
      const hasKeywords = last !== call.positional.at(-1);
      const at = hasKeywords ? (last.range as number[])[0] + 1 : (last.range as number[])[1];
      return spliced(call, [at, at], hasKeywords ? ` dtype: '${dtype}',` : `, { dtype: '${dtype}' }`);
    }

    const wholeFloatIn = (nodes: Node[]) =>
      nodes.some((node) => kindOfLiteral(source, node) === 'float')
        ? undefined
        : nodes.find((node) => kindOfLiteral(source, node) === 'wholeFloat');

    function checkIntegers(call: OpCall, data: Node | undefined) {
      const kinds = data ? kindsIn(source, data) : [];
      if (kinds.length === 0 || kinds.some((kind) => kind !== 'int') || isConverted(source, call.node)) return;
      // The author may have meant either.
      const replacements = ['int64', 'float32'].map((dtype) => withDtype(call, dtype));
      report({ node: call.node, messageId: 'integers', data: { name: call.name }, replacements });
    }

    function reportFloats({ node, name }: OpCall, literal: Node, replacement: string) {
      if (isConverted(source, node)) return;
      const data = { name, literal: textOf(source.origin(literal)) };
      report({ node, messageId: 'floats', data, replacements: [replacement], isCertain: true });
    }

    const withFloats = (call: OpCall, tensor: Node) => {
      const [, end] = tensor.range as number[];
      const isTight = source.receiverText(tensor) === textOf(tensor);
      return isTight
        ? spliced(call, [end, end], '.float()')
        : spliced(call, tensor.range as number[], `${source.receiverText(tensor)}.float()`);
    };

    /** `operands` decide the result's dtype together. */
    function checkPromotion(call: OpCall, operands: Node[]) {
      const literal = wholeFloatIn(operands);
      const tensors = operands.filter((node) => source.isTensor(node));
      if (!literal || operands.some((node) => source.typeOf(node).isUnion())) return;
      if (tensors.length === 0) {
        if (operands.every((node) => kindOfLiteral(source, node)))
          reportFloats(call, literal, `${textOf(call.node)}.float()`);
        return;
      }
      const kinds = tensors.map((node) => kindOfTensor(source, node));
      if (kinds.every((kind) => kind === 'int')) return reportFloats(call, literal, withFloats(call, tensors[0]));
      const type = source.typeOf(literal);
      if (kinds[0] !== undefined || !type.isNumberLiteral() || type.value !== NEUTRAL[call.name]) return;
      // Not certain, since float() would narrow a float64 tensor.
      const replacements = [`${source.receiverText(tensors[0])}.float()`];
      report({ node: call.node, messageId: 'conversion', data: { literal: textOf(literal) }, replacements });
    }

    function check(call: OpCall) {
      const { name, self, positional, keywords } = call;
      const named = (...names: string[]) => names.flatMap((key) => keywords.get(key) ?? []);
      if (name === 'tensor' || name === 'asTensor') {
        if (positional.length === 1) checkIntegers(call, positional[0]);
      } else if (name === 'full') {
        if (positional.length <= 2) checkIntegers(call, positional[1] ?? keywords.get('fillValue'));
      } else if (name === 'arange') {
        const ends = [...positional, ...named('start', 'end', 'step')];
        const literal = ends.every((end) => source.isPrimitive(end, 'number')) && wholeFloatIn(ends);
        // A computed step is likely to have a fraction, which gives floats.
        const step = positional[2] ?? keywords.get('step');
        if (literal && (!step || kindOfLiteral(source, step))) reportFloats(call, literal, withDtype(call, 'float32'));
      } else if (name === 'where') {
        checkPromotion(call, [...(self ? [self] : []), ...positional.slice(1), ...named('input', 'other')]);
      } else if (PROMOTING.has(name)) {
        checkPromotion(call, [...operandsOf(call), ...named('other', 'exponent', 'min', 'max')]);
      }
    }

    return {
      CallExpression(node) {
        const call = node.arguments.length > 0 ? source.opCall(node) : undefined;
        if (call && !call.isOpen && !call.keywords.has('dtype') && !call.keywords.has('out')) check(call);
      },
    };
  },
);
