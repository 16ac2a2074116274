// Threaded copies, by the core and by a part, while the heap grows. Prints how many went wrong.
import * as sw from 'stridewise';

await sw.setNumThreads(3);
let wrong = 0;
const held = [];
for (let round = 1; round <= 12; round++) {
  const x = sw.full([1, 1, 512 * round, 2048], round);
  held.push(x);
  for (let i = 0; i < 8; i++) {
    sw.scope(() => {
      const results = [x.clone(), sw.cat([x, x], 2), sw.maxPool2d(x, 2)];
      wrong += results.filter((result) => result.ne(round).any()).length;
    });
  }
}
console.log(JSON.stringify({ wrong, threads: sw.getNumThreads() }));
