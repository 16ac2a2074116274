// Tells a whole line of Python, such as `y = img[0].T  # a comment`, from the inside of a subscript, such as `0, 1:3`.

const NAME = /^[a-z_]\w*/i;
const NOT_TENSORS = /^(None|True|False|Ellipsis|torch|np|numpy|F)$/;

/** The text with only its outermost brackets and what is outside them, so `x[a[0]].sum(1) > 3` gives `x[].sum() > 3`. */
function outline(text) {
  let depth = 0;
  return text.replace(/./gs, (letter) => {
    const level = '[('.includes(letter) ? depth++ : '])'.includes(letter) ? --depth : depth;
    return level > 0 ? '' : letter;
  });
}

/** The name of the tensor that a text begins with, such as `self.cache` in `self.cache.T[0]`. */
function tensorName(text) {
  const [first = ''] = NAME.exec(text) ?? [];
  if (first === 'x') return first;
  if (!first || NOT_TENSORS.test(first) || /^\w+\s*\(/.test(text)) return undefined;
  return /^\w+(\.(?!(m?[TH]|shape|real|imag|data)\b|\w+\s*\()[a-z_]\w*)*/i.exec(text)[0];
}

/** Whether brackets hold a subscript and not a list, which has no slice, None or tensor, and no numbers beside lists. */
function isSubscript(brackets) {
  const items = outline(brackets.slice(1, -1));
  const isMixed = /(^|,)\s*\[/.test(items) && /\w/.test(items);
  return isMixed || /:|\.\.\.|None|Ellipsis|\bx\b(?!\.s[hi])/.test(brackets);
}

/**
 * Gives the `code` of a text, without its comment and what it is assigned to. If that `isWhole`, it begins with the
 * tensor's `name`, and `isNamedResult` says that it was assigned or returned. `isWrite` is for `x[0] = 1` and `x += 1`.
 */
export function readLine(text) {
  const statement = text
    .split('#')[0]
    .trim()
    .replace(/^>>>\s*|\s*;$/g, '');
  if (/(\]\s*|[-+*/%&|^@])=(?!=)/.test(outline(statement))) return { code: statement, isWhole: true, isWrite: true };
  const code = statement.replace(/^(return\b|[a-z_][\w.]*(\s*[:,]\s*[\w.]+)*\s*=(?!=))\s*/i, '');
  const name = tensorName(code.replace(/^[(\s]+/, ''));
  if (code !== statement) return { code, name: name ?? 'x', isWhole: true, isNamedResult: true };

  // Alone, a chain of subscripts and methods is a line. `x.shape[0]` is a number, and `x[0] > 3` a mask.
  const steps = outline(name && code.startsWith(name) ? code.slice(name.length) : code).replace(/^\(\)|\s/g, '');
  const isChain = /^(\[\]|\.\w+(\(\))?)+$/.test(steps) && !/\.(shape|size)\b/.test(steps);
  if (isChain && name) return { code, name, isWhole: true };
  if (isChain && code.startsWith('[') && (steps !== '[]' || isSubscript(code)))
    return { code: `x${code}`, name: 'x', isWhole: true };
  return { code, name: 'x', isWhole: false };
}
