// Prints how long the installed package takes to load in a new process.
import { Project } from './project.mjs';
import { nodeReleases } from './runtimes.mjs';

const RUNS = 11;

const project = new Project();
for (const [release, node] of nodeReleases()) {
  for (const way of ['require', 'import']) {
    const times = Array.from({ length: RUNS }, () => Number(project.run(node, ['node/load-time.mjs', way]).stdout));
    console.log(`${release}, ${way}: median ${times.sort((a, b) => a - b)[RUNS >> 1].toFixed(1)} ms`);
  }
}
