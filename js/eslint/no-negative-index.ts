// Python counts a negative index from the end. In JavaScript only a tensor's shape and strides do.
import type { MemberExpression, Node } from 'estree';
import { membersOf, parentOf, type Source, typedRule, unwrap } from './source';

function isNegative(source: Source, index: Node): boolean {
  const type = source.typeOf(index);
  if (type.isNumberLiteral()) return type.value < 0;
  return index.type === 'UnaryExpression' && index.operator === '-';
}

/** A shape has the type `readonly number[]`, so any value of that type is taken for one unless it is seen to be else. */
function mayBeShape(source: Source, list: Node): boolean {
  const types = membersOf(source.typeOf(list).getNonNullableType());
  const hasItsType = types.some(
    (type) =>
      type.getSymbol()?.name === 'ReadonlyArray' &&
      source.checker.typeToString(type.getNumberIndexType() ?? type) === 'number',
  );
  const origin = source.origin(list);
  // As ONNX Runtime and transformers.js call the sizes of their tensors.
  const isDims = origin.type === 'MemberExpression' && source.code.getText(origin.property) === 'dims';
  return hasItsType && origin.type !== 'ArrayExpression' && !isDims;
}

function isWritten(node: Node): boolean {
  const parent = parentOf(node);
  if (unwrap(parent) !== parent) return isWritten(parent);
  if (/^(Assignment(Expression|Pattern)|For(In|Of)Statement)$/.test(parent.type))
    return (parent as { left: Node }).left === node;
  if (parent.type === 'Property') return parentOf(parent).type === 'ObjectPattern' && parent.value === node;
  if (parent.type === 'UnaryExpression') return parent.operator === 'delete';
  return /^(UpdateExpression|ArrayPattern|RestElement)$/.test(parent.type);
}

export const noNegativeIndex = typedRule(
  'Disallow a negative index on an array, where it gives undefined',
  {
    read: 'A negative index gives undefined on anything but a shape or strides. Use at().',
    written: 'A negative index does not count from the end here. Subtract from the length.',
  },
  (source, report) => ({
    'MemberExpression[computed=true]'(node: MemberExpression) {
      const { object, property, optional } = node;
      if (!isNegative(source, property) || !source.isSequence(object) || mayBeShape(source, object)) return;
      if (isWritten(node)) return report({ node, messageId: 'written' });
      const list = object.type === 'ArrayExpression' ? source.code.getText(object) : source.receiverText(object);
      const replacements = [`${list}${optional ? '?.' : '.'}at(${source.argumentText(property)})`];
      report({ node, messageId: 'read', replacements, isCertain: true });
    },
  }),
);
