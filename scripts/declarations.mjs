// Reads the op declarations in js/ops, from which the typed forms and the reference page are made.
//
// `@forms` lists what an op has: function, method, inplace, inplace-view, property, out.
// `@spread` lets its last positional parameter, a list, be given as separate arguments.
// A last parameter named `keywords` holds those that cannot be given by position.
// A trailing `$` is dropped from a name, so that `var` can be declared.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './shell.mjs';

const readParameter = (node) => ({
  name: node.name.getText(),
  type: node.type.getText(),
  optional: !!node.questionToken,
});

function readOverload(node) {
  const [doc] = node.jsDoc ?? [];
  const tag = (name) => doc?.tags?.find((entry) => entry.tagName.text === name);
  if (!doc?.comment || !tag('forms')) throw new Error(`${node.name.text} needs a description and a @forms tag`);
  const keywords = node.parameters.find((parameter) => parameter.name.getText() === 'keywords');
  return {
    doc: ts.getTextOfJSDocComment(doc.comment),
    forms: new Set(tag('forms').comment.split(/\s+/)),
    spreads: !!tag('spread'),
    positional: node.parameters.filter((parameter) => parameter !== keywords).map(readParameter),
    keywords: keywords?.type.members.map(readParameter) ?? [],
    returns: node.type.getText(),
  };
}

/** Each file's title (its first line), the types that it exports, and its ops with their overloads. */
export function readFamilies(folder = join(root, 'js', 'ops')) {
  return readdirSync(folder)
    .sort()
    .map((file) => {
      const text = readFileSync(join(folder, file), 'utf8');
      const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
      const ops = new Map();
      for (const node of statements.filter(ts.isFunctionDeclaration)) {
        const name = node.name.text.replace(/\$$/, '');
        ops.set(name, [...(ops.get(name) ?? []), readOverload(node)]);
      }
      return {
        module: file.replace(/\.ts$/, ''),
        title: text.match(/^\/\/ (.*)/)[1],
        types: statements.filter(ts.isTypeAliasDeclaration).map((node) => node.name.text),
        ops: [...ops].map(([name, overloads]) => ({ name, overloads })),
      };
    });
}

/** The parameter that a method's own tensor fills. */
export const selfOf = ({ positional }) => positional.find(({ name }) => name === 'input') ?? positional[0];
