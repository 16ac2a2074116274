// The operators that a library has no say in, or that mean something else for a number than for a mask.
import type { BinaryExpression, Node } from 'estree';
import { isCondition } from './no-tensor-condition';
import { parentOf, typedRule, unwrap } from './source';

const BITWISE: Record<string, string | undefined> = { '&': 'bitwiseAnd', '|': 'bitwiseOr', '^': 'bitwiseXor' };

const isTilde = (node: Node) => node.type === 'UnaryExpression' && node.operator === '~';

export const noTensorOperator = typedRule(
  "Disallow operators that do not give Python's answer for a tensor",
  {
    equality:
      '{{operator}} does not compare the elements of a tensor. Use {{method}}, equal for one answer, or Object.is to ask whether two are one object.',
    bitwise: '{{operator}} works on one number, and not on the elements of a tensor. Use {{method}}.',
    membership: '`in` looks for a property, and not for a value. Use x.eq(value).any(), or list.includes(x.item()).',
    loop: 'for...in lists the properties of a tensor. Use for...of for its rows.',
    key: 'As a key, a tensor is its printed text. Use item().',
    switch: 'switch compares a tensor as an object. Use item().',
  },
  (source, report) => {
    const isScalar = (node: Node) => source.isPrimitive(node, 'number', 'bigint', 'boolean');
    const method = (self: Node, name: string, other?: Node) =>
      `${source.receiverText(self)}.${name}(${other ? source.argumentText(other) : ''})`;

    /** The tensor and the other operand, which for these operators may change places. */
    const operandsOf = ({ left, right }: BinaryExpression): Node[] =>
      source.isTensorIfPresent(left) ? [left, right] : source.isTensorIfPresent(right) ? [right, left] : [];

    function checkEquality(node: BinaryExpression) {
      const [self, other] = operandsOf(node);
      if (!self) return;
      const isPair = source.isTensorIfPresent(other);
      // `value === 0` tells a number from a tensor where it could be either, and `x == null` a missing one.
      if (!isPair && !isScalar(other)) return;
      const isNegated = node.operator.startsWith('!');
      const name = isNegated ? 'ne' : 'eq';
      const elementwise = method(self, name, other) + (isCondition(node) ? '.item()' : '');
      const whole = (isNegated ? '!' : '') + method(self, 'equal', other);
      const identity = `${isNegated ? '!' : ''}Object.is(${source.argumentText(self)}, ${source.argumentText(other)})`;
      report({
        node,
        messageId: 'equality',
        data: { operator: node.operator, method: name },
        replacements: isPair ? [elementwise, whole, identity] : [elementwise],
        isCertain: !isPair && isCondition(node) && source.isTensor(self),
      });
    }

    function checkBitwise(node: BinaryExpression, name: string) {
      const [self, other] = operandsOf(node);
      // `x | 0` cuts the fraction off a tensor's one element.
      if (!self || (node.operator === '|' && other.type === 'Literal' && other.value === 0)) return;
      const isCertain = source.isTensor(self) && source.isTensor(other);
      const data = { operator: node.operator, method: name };
      report({ node, messageId: 'bitwise', data, replacements: [method(self, name, other)], isCertain });
    }

    function checkMembership(node: BinaryExpression) {
      const { left, right } = node;
      // `'dims' in x` asks for a property, and means to.
      const isSearch = source.isTensor(right) && isScalar(left);
      if (!isSearch && !source.isTensor(left)) return;
      const replacements = source.isTensor(right) ? [`${method(right, 'eq', left)}.any()`] : [];
      report({ node, messageId: 'membership', replacements, isCertain: replacements.length > 0 });
    }

    return {
      BinaryExpression(node) {
        const name = BITWISE[node.operator];
        if (name) checkBitwise(node, name);
        else if (/^[=!]==?$/.test(node.operator)) checkEquality(node);
        else if (node.operator === 'in' && node.left.type !== 'PrivateIdentifier') checkMembership(node);
      },
      UnaryExpression(node) {
        // `~~x` is JavaScript's way to cut off a fraction.
        if (!isTilde(node) || isTilde(parentOf(node)) || !source.isTensor(node.argument)) return;
        const replacements = [method(node.argument, 'bitwiseNot')];
        const data = { operator: '~', method: 'bitwiseNot' };
        report({ node, messageId: 'bitwise', data, replacements, isCertain: true });
      },
      AssignmentExpression(node) {
        const name = BITWISE[node.operator.slice(0, -1)];
        if (!name || !source.isTensor(node.left)) return;
        const data = { operator: node.operator, method: `${name}_` };
        report({ node, messageId: 'bitwise', data, replacements: [method(node.left, data.method, node.right)] });
      },
      ForInStatement({ left, right }) {
        const keyword = source.code.getTokenAfter(left, ({ value }) => value === 'in') as unknown as Node;
        if (source.isTensor(right)) report({ node: keyword, messageId: 'loop', replacements: ['of'], isCertain: true });
      },
      MemberExpression({ computed, object, property }) {
        // Run time refuses brackets on a tensor.
        if (!computed || !source.isTensor(property) || source.isTensor(object)) return;
        const isCertain = source.isSequence(unwrap(object));
        report({ node: property, messageId: 'key', replacements: [method(property, 'item')], isCertain });
      },
      SwitchStatement({ discriminant: node }) {
        if (source.isTensor(node)) report({ node, messageId: 'switch', replacements: [method(node, 'item')] });
      },
    };
  },
);
