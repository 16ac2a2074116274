// One linted file, with what the rules ask of its types and its variables.
import type { Rule, Scope, SourceCode } from 'eslint';
import type { CallExpression, Identifier, Node } from 'estree';
import type ts from 'typescript';

/** What typescript-eslint's parser adds. */
interface Services {
  program?: ts.Program | null;
  esTreeNodeToTSNodeMap: { get(node: Node): ts.Node };
}

/** A call of one of the main entry's functions or of a tensor's methods. */
export interface OpCall {
  node: CallExpression;
  name: string;
  /** The tensor whose method it is. */
  self?: Node;
  positional: Node[];
  keywords: Map<string, Node>;
  /** Whether there may be other arguments than those above. */
  isOpen: boolean;
}

export const parentOf = (node: Node): Node => (node as Rule.Node).parent as Node;

/** Syntax that leaves a value as it is. */
const WRAPPERS = ['ChainExpression', 'TSAsExpression', 'TSNonNullExpression', 'TSSatisfiesExpression'];

export const unwrap = (node: Node): Node =>
  WRAPPERS.includes(node.type) ? unwrap((node as { expression: Node }).expression) : node;

export const membersOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);

/** The declaration files of the main entry's functions. The other entries have functions of the same names. */
const MAIN_ENTRY = /\/types\/(generated\/ops|data\/[\w-]+)\.d\.ts$/;

export class Source {
  readonly checker: ts.TypeChecker;
  /** Without this, a type does not say whether its value may be missing. */
  readonly hasNullChecks: boolean;

  constructor(
    readonly code: SourceCode,
    program: ts.Program,
  ) {
    this.checker = program.getTypeChecker();
    // The default of that option depends on the compiler's version, so the checker is asked.
    this.hasNullChecks = this.checker.getNonNullableType(this.checker.getNullType()) !== this.checker.getNullType();
  }

  typeOf(node: Node): ts.Type {
    const type = this.checker.getTypeAtLocation((this.code.parserServices as Services).esTreeNodeToTSNodeMap.get(node));
    return this.checker.getBaseConstraintOfType(type) ?? type;
  }

  /** Other libraries have a class named Tensor too, so ours is known by its methods. */
  isTensorType(type: ts.Type): boolean {
    return ['withData', 'storageOffset'].every((name) => type.getProperty(name));
  }

  /** Whether the value is always a tensor. */
  isTensor(node: Node): boolean {
    return this.isTensorType(this.typeOf(node));
  }

  /** Whether the value is a tensor unless it is missing. */
  isTensorIfPresent(node: Node): boolean {
    return this.isTensorType(this.typeOf(node).getNonNullableType());
  }

  /** Whether the value always has one of these primitive types. */
  isPrimitive(node: Node, ...names: string[]): boolean {
    const nameOf = (type: ts.Type) => this.checker.typeToString(this.checker.getBaseTypeOfLiteralType(type));
    return membersOf(this.typeOf(node)).every((type) => names.includes(nameOf(type)));
  }

  /** Whether the value can be an array, a TypedArray or a string. */
  isSequence(node: Node): boolean {
    return membersOf(this.typeOf(node).getNonNullableType()).some((member) => {
      const type = this.checker.getApparentType(member);
      return type.getNumberIndexType() && type.getProperty('length') && type.getProperty('slice');
    });
  }

  variableOf(node: Identifier): Scope.Variable | undefined {
    for (let scope: Scope.Scope | null = this.code.getScope(node); scope; scope = scope.upper) {
      const variable = scope.set.get(node.name);
      if (variable) return variable;
    }
    return undefined;
  }

  /** The expression that gives a value, through the variables that are assigned only once. */
  origin(given: Node): Node {
    const seen = new Set<Node>();
    let node = unwrap(given);
    while (node.type === 'Identifier' && !seen.has(node)) {
      seen.add(node);
      const variable = this.variableOf(node);
      const declarator = variable?.defs[0]?.node as Node | undefined;
      if (declarator?.type !== 'VariableDeclarator' || declarator.id.type !== 'Identifier' || !declarator.init) break;
      if (variable?.references.some((reference) => reference.isWrite() && !reference.init)) break;
      node = unwrap(declarator.init);
    }
    return node;
  }

  /** The name that the package gives a function, however it was imported. */
  private functionName(callee: Node): string | undefined {
    const [signature] = this.typeOf(callee).getCallSignatures();
    const declaration = signature?.getDeclaration() as ts.SignatureDeclaration | undefined;
    if (!declaration || !MAIN_ENTRY.test(declaration.getSourceFile().fileName)) return undefined;
    // An op is a constant whose type lists its signatures, and whose name ends in `$`.
    const { name } = declaration.name ? declaration : (declaration.parent.parent as ts.NamedDeclaration);
    return name?.getText().replace(/\$$/, '');
  }

  opCall(node: Node): OpCall | undefined {
    if (node.type !== 'CallExpression') return undefined;
    const { callee } = node;
    const isMethod = callee.type === 'MemberExpression' && !callee.computed && this.isTensorIfPresent(callee.object);
    const name = isMethod ? (callee.property as Identifier).name : this.functionName(callee);
    if (name === undefined) return undefined;
    const positional: Node[] = [...node.arguments];
    const keywords = new Map<string, Node>();
    let isOpen = positional.some(({ type }) => type === 'SpreadElement');
    const last = positional.length > 0 ? unwrap(positional[positional.length - 1]) : undefined;
    if (last?.type === 'ObjectExpression') {
      positional.pop();
      for (const property of last.properties) {
        if (property.type !== 'Property' || property.computed) isOpen = true;
        else keywords.set(this.code.getText(property.key).replace(/['"]/g, ''), property.value);
      }
    }
    return { node, name, self: isMethod ? callee.object : undefined, positional, keywords, isOpen };
  }

  /** The text of an expression, ready for a dot after it. */
  receiverText(node: Node): string {
    const isTight = /^(Identifier|(Member|Call|This|Chain|TSNonNull)Expression)$/.test(node.type);
    return isTight ? this.code.getText(node) : `(${this.code.getText(node)})`;
  }

  /** The text of an expression, ready to be an argument. */
  argumentText(node: Node): string {
    return node.type === 'SequenceExpression' ? `(${this.code.getText(node)})` : this.code.getText(node);
  }
}

/** A problem, and the texts that could replace its node. If `isCertain`, the first is applied by `--fix`. */
export interface Problem {
  node: Node;
  messageId: string;
  data?: Record<string, string>;
  replacements?: string[];
  isCertain?: boolean;
}

type Listen = (source: Source, report: (problem: Problem) => void) => Rule.RuleListener;

const filesWithoutTypes = new WeakSet<SourceCode>();

/** A file that uses the package must not pass only because it has no types. One rule says so for all. */
function askForTypes(context: Rule.RuleContext): Rule.RuleListener {
  return {
    'ImportDeclaration > Literal, CallExpression[callee.name="require"] > Literal'(node: Node & { value?: unknown }) {
      if (node.value !== 'stridewise' || filesWithoutTypes.has(context.sourceCode)) return;
      filesWithoutTypes.add(context.sourceCode);
      context.report({ node, messageId: 'needsTypes' });
    },
  };
}

export function typedRule(description: string, messages: Record<string, string>, listen: Listen): Rule.RuleModule {
  const needsTypes =
    "stridewise's rules need type information. Parse this file with typescript-eslint, and set parserOptions.projectService.";
  return {
    meta: {
      type: 'problem',
      docs: { description, recommended: true },
      fixable: 'code',
      hasSuggestions: true,
      schema: [],
      messages: { ...messages, needsTypes, write: 'Write {{text}}' },
    },
    create(context) {
      const code = context.sourceCode;
      const program = (code.parserServices as Services | undefined)?.program;
      if (!program) return askForTypes(context);
      return listen(new Source(code, program), ({ node, replacements = [], isCertain, ...message }) => {
        const fixTo = (text: string) => (fixer: Rule.RuleFixer) => fixer.replaceText(node, text);
        const suggest = replacements.map((text) => {
          const brief = text.length > 80 ? `${text.slice(0, 30)} ... ${text.slice(-45)}` : text;
          return { messageId: 'write', data: { text: brief }, fix: fixTo(text) };
        });
        // A replacement may lose the comments between the parts that it is made of.
        const isFix = isCertain && code.getCommentsInside(node).length === 0;
        context.report({ node, ...message, ...(isFix ? { fix: fixTo(replacements[0]) } : { suggest }) });
      });
    },
  };
}
