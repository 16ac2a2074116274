import { say } from '../../scripts/shell.mjs';

/** The names that were asked for, or all if none was. Ends the script at an unknown one. */
export function choose(kind, names, known) {
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown === undefined) return names?.length > 0 ? names : known;
  say(`there is no ${kind} '${unknown}'; choose from ${known.join(', ')}`);
  process.exit(2);
}
