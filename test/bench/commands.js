import { calicoLsp, medians, rounded } from './measure.js';
import { parseAll } from './peers.js';
import { lastChangeOf } from './subject.js';

const BASELINE = 'parse-all baseline';

/** Each command from a cold process, up to its printed result. */
export async function commands(subject, { runs, renamed }) {
  const { root, kind } = subject;
  const ours = [
    ['check'],
    ['check', '--base', 'HEAD'],
    ['check', '--fix', '--diff'],
    ['diff'],
    ['diff', '--base', `${lastChangeOf(subject)}^`],
    ['kinds'],
    ['kinds', kind],
    ['explain', '+genclient'],
    ['crd'],
    ['crd', '--check'],
    ['generate'],
    ['generate', '--check'],
    ['new', 'Benchmarked', '--status'],
    ...renamed.map((name) => ['rename', name, 'Benchmarked']),
  ];
  const accepted = ours.filter((args) => isAccepted(root, args));
  const rows = await medians(
    {
      [BASELINE]: () => parseAll(root),
      ...Object.fromEntries(accepted.map((args) => [args.join(' '), () => calicoLsp(root, ...args)])),
    },
    runs,
  );
  for (const row of Object.values(rows)) row['of the baseline'] = rounded(row.ms / rows[BASELINE].ms, 2);
  return rows;
}

/** A checkout may have no git history, or no one package for a new Kind. */
function isAccepted(root, args) {
  try {
    return Boolean(calicoLsp(root, ...args));
  } catch (error) {
    console.error(`Not timed: ${error.message.trim()}`);
    return false;
  }
}
