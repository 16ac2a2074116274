// Python tests a tensor's one element. JavaScript takes any object as true.
import type { CallExpression, Identifier, Node } from 'estree';
import type ts from 'typescript';
import { parentOf, type Source, typedRule, unwrap } from './source';

const PREDICATE_TAKERS = /^(filter|some|every|find(Last)?(Index)?)$/;
const TRUTH_TAKERS = /^(Boolean|assert|assert\.ok|console\.assert)$/;

/** Whether only the truth of an expression is used. */
export function isCondition(node: Node): boolean {
  const parent = parentOf(node);
  if (parent.type === 'LogicalExpression') return isCondition(parent);
  if (parent.type === 'UnaryExpression') return parent.operator === '!';
  return 'test' in parent && parent.test === node && parent.type !== 'SwitchCase';
}

/** The parts of TypeScript's syntax that say that a name may lack its value. */
type Declared = Identifier & { optional?: boolean; typeAnnotation?: { typeAnnotation: { type: string } } };

function mayBeUnassigned(source: Source, name: Identifier): boolean {
  const variable = source.variableOf(name);
  const definition = variable?.defs[0];
  if (!variable || !definition) return !source.hasNullChecks;
  const declared = definition.name as Declared;
  const holder = parentOf(declared);
  if (holder.type === 'ArrayPattern') return !source.checker.isTupleType(source.typeOf(holder));
  if (holder.type === 'Property') return mayLack(source, parentOf(holder), source.code.getText(holder.key));
  const written = variable.references.flatMap((reference) => reference.writeExpr ?? []);
  if (written.some((value) => unwrap(value).type === 'MemberExpression' && mayBeMissing(source, value))) return true;
  if (definition.type === 'Variable' && definition.parent.kind !== 'const' && !definition.node.init) return true;
  if (source.hasNullChecks) return false;
  const annotation = declared.typeAnnotation?.typeAnnotation.type;
  return annotation !== 'TSTypeReference' || Boolean(declared.optional) || written.length > 0;
}

/** A key of a record has the type of its values, whether or not it is there. */
function mayLack(source: Source, object: Node, key: string): boolean {
  const type = source.typeOf(object).getNonNullableType();
  if (source.isTensorType(type)) return false;
  const property = type.getProperties().find(({ name }) => name === key);
  const declaration = property?.valueDeclaration as ts.PropertyDeclaration | undefined;
  return !property || !source.hasNullChecks || declaration?.exclamationToken !== undefined;
}

/** Whether a test of what has a tensor's type could be a test that it is there. */
function mayBeMissing(source: Source, given: Node): boolean {
  const node = source.origin(given);
  if (source.opCall(node)) return false;
  if (node.type === 'Identifier') return mayBeUnassigned(source, node);
  if (node.type !== 'MemberExpression') return !source.hasNullChecks;
  return node.computed || mayLack(source, node.object, source.code.getText(node.property));
}

export const noTensorCondition = typedRule(
  'Disallow a tensor as a condition, where it is always true',
  {
    condition:
      'A tensor is always true as a condition, whatever it holds. Test x.item(), x.any() or x.all(); for a mask, use logicalNot, logicalAnd or logicalOr.',
  },
  (source, report) => {
    function check(node: Node | null | undefined, isOnlyTested = true): void {
      if (!node) return;
      // The left side is checked wherever it stands.
      if (node.type === 'LogicalExpression' && node.operator !== '??') return check(node.right, isOnlyTested);
      const isResult = source.opCall(unwrap(node)) !== undefined && source.isTensorIfPresent(node);
      if (!isResult && (!source.isTensor(node) || mayBeMissing(source, node))) return;
      const replacements = [`${source.receiverText(node)}.item()`];
      report({ node, messageId: 'condition', replacements, isCertain: isResult && isOnlyTested });
    }

    function checkPredicate(predicate: Node) {
      const [signature] = source.typeOf(predicate).getCallSignatures();
      if (!signature || !source.isTensorType(signature.getReturnType())) return;
      if (predicate.type === 'ArrowFunctionExpression' && predicate.expression) check(predicate.body);
      else report({ node: predicate, messageId: 'condition' });
    }

    function checkCall({ callee, arguments: [first] }: CallExpression) {
      if (!first || first.type === 'SpreadElement') return;
      if (callee.type === 'MemberExpression' && PREDICATE_TAKERS.test(source.code.getText(callee.property))) {
        if (source.isSequence(callee.object)) checkPredicate(first);
      } else if (TRUTH_TAKERS.test(source.code.getText(callee))) check(first);
    }

    const checkTest = ({ test }: { test?: Node | null }) => check(test);
    return {
      IfStatement: checkTest,
      WhileStatement: checkTest,
      DoWhileStatement: checkTest,
      ForStatement: checkTest,
      ConditionalExpression: checkTest,
      // Outside a condition, `!mask` and `a && b` may stand for `~mask` and `a & b`.
      UnaryExpression: (node) => node.operator === '!' && check(node.argument, isCondition(node)),
      LogicalExpression: (node) => node.operator !== '??' && check(node.left, isCondition(node)),
      CallExpression: checkCall,
    };
  },
);
