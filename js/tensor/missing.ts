// Refuses what Python would look up on a tensor and JavaScript would answer with undefined, such as `x[0]`. A proxy at
// the far end of the prototype chain sees only the keys that a tensor does not have, so methods pay nothing for it.
import { refuse } from '../runtime/errors';

/** What numbers, slices, arrays, tensors and the like turn into between brackets. Other libraries probe other keys. */
const SUBSCRIPT = /^(?:[-\d:.,]|tensor\(|\[object |(?:null|true|false)(?:,|$)|$)/;

const ON_THE_CPU = 'tensors are always on the CPU, so leave the call out';
const INSTEAD = new Map([
  ['cpu', ON_THE_CPU],
  ['cuda', ON_THE_CPU],
  ['detach', 'there is no autograd, so leave the call out'],
  ['numpy', 'use toTypedArray() or tolist()'],
  ['astype', 'use to(dtype)'],
  ['copy', 'use clone()'],
  ['fill', 'use fill_(value)'],
  ['tobytes', 'use toBytes()'],
  ['mH', 'use conj().mT'],
  ['adjoint', 'use conj().mT'],
  ['data', 'read the values with toTypedArray(), and write them with copy_() or withData()'],
  ['itemsize', 'use elementSize()'],
  ['nbytes', 'use numel() * elementSize()'],
]);

const isSubscript = (key: string | symbol) => typeof key === 'string' && SUBSCRIPT.test(key);

function checkName(key: string | symbol, tensor: object) {
  if (typeof key !== 'string') return;
  const camelCase = key.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const advice = camelCase !== key && camelCase in tensor ? `write ${camelCase}` : INSTEAD.get(key);
  if (advice !== undefined) refuse('argument', key, `a tensor has no such property; ${advice}`);
}

export const missingProperties: object = new Proxy(
  {},
  {
    get(target, key, tensor: object): unknown {
      if (isSubscript(key)) refuse('argument', 'x[...]', 'brackets cannot index a tensor; write x.get(...)');
      checkName(key, tensor);
      return Reflect.get(target, key, tensor);
    },
    set(target, key, value, tensor: object) {
      if (isSubscript(key))
        refuse('argument', 'x[...] = value', 'brackets cannot index a tensor; write x.set([...], value)');
      checkName(key, tensor);
      return Reflect.set(target, key, value, tensor);
    },
    has(target, key) {
      if (isSubscript(key)) refuse('argument', 'value in x', '`in` cannot search a tensor; write x.eq(value).any()');
      return key in target;
    },
  },
);
