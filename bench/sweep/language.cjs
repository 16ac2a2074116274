// The sweep's calls are written once, as JavaScript, and turned into Python by the porting rule run backwards.
// Where that is not enough, a call is a pair: `[javascript, python]`. `paths` says which functions are not `torch.NAME`.

const LITERALS = { null: 'None', true: 'True', false: 'False' };

const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function toPython(javascript, paths) {
  return javascript
    .replace(/\b(sw|vision|cv|pillow|audio|numpy)\.[\w.]+(?=\()/g, (name) => paths[name] ?? name)
    .replace(/\{ (.*?) \}/g, (_, keywords) => keywords.replace(/(\w+): /g, (__, key) => `${snakeCase(key)}=`))
    .replace(/(?<=\.)[a-z]\w+/g, snakeCase)
    .replace(/\bsw\./g, 'torch.')
    .replace(/\b(\d+)n\b/g, '$1')
    .replace(/'(u?int\d+|b?float\d+|complex\d+)'/g, 'torch.$1')
    .replace(/\b(null|true|false)\b/g, (word) => LITERALS[word]);
}

/** Both spellings of a call, with each word that is in `constants` replaced by its value. */
function spell(call, constants = {}, paths = {}) {
  const fill = (text) => text.replace(/\b[A-Z]+\b/g, (word) => constants[word] ?? word);
  const [javascript, python] = [call].flat().map(fill);
  return {
    javascript,
    python: python?.replace(/'(u?int\d+|b?float\d+|complex\d+)'/g, 'torch.$1') ?? toPython(javascript, paths),
  };
}

/** The words of a call that could name an operand. */
const variablesOf = (javascript) => [...new Set(javascript.match(/(?<![.'\w])[a-z]\w*\b(?!:)/g))];

module.exports = { spell, variablesOf };
