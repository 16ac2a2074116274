// For `workerd test`. Its handlers may compile no WebAssembly, so parts must be ready, and chains must run eagerly.
import * as sw from 'stridewise';

export default {
  test() {
    const x = sw.ones(1, 1, 512, 512);
    const chain = () => sw.scope(() => x.mul(3).add(1).sum().item());
    const results = [
      sw.maxPool2d(x, 2).sum().item(),
      sw.eye(3).mul(2).det().item(),
      ...Array.from({ length: 200 }, chain).slice(-1),
    ];
    console.log(JSON.stringify(results));
  },
};
