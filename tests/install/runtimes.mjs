import { join } from 'node:path';
import { condaPrograms } from '../../scripts/toolchain.mjs';

/** The running Node, and the oldest and newest supported releases where conda can install them. */
export function nodeReleases() {
  const running = process.versions.node.split('.')[0];
  const others = ['20', '26']
    .filter((major) => major !== running)
    .flatMap((major) => {
      const programs = condaPrograms(`node-${major}`, [`nodejs=${major}`]);
      return programs ? [[`Node ${major}`, join(programs, 'node')]] : [];
    });
  return [[`Node ${running}`, process.execPath], ...others];
}
