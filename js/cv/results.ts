// An op returns only tensors or one number. These help to give its result the form that Python has.
import type { Tensor } from '../tensor/tensor';

export function withResult<Op extends (...args: never[]) => unknown, Raw>(
  op: Op,
  convert: (raw: Raw, first: unknown) => unknown,
): Op {
  return ((...args: never[]) => convert(op(...args) as Raw, args[0])) as Op;
}

export function takeNumbers(tensor: Tensor) {
  const numbers = tensor.tolist<number[]>();
  tensor.dispose();
  return numbers;
}
