import { spawnSync } from 'node:child_process';
import { calicoLsp, medians, rounded } from './measure.js';
import { parseAll } from './peers.js';

const BASELINE = 'parse-all baseline';

/** Each command from a cold process, up to its printed result. */
export async function commands({ root, path }, { runs, renamed }) {
  const ours = [
    ['check'],
    ['check', '--base', 'HEAD'],
    ['diff'],
    ['diff', '--base', beforeLastChange(root, path)],
    ['kinds'],
    ['explain', '+genclient'],
    ['crd'],
    ['crd', '--check'],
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

function beforeLastChange(root, path) {
  const args = ['rev-list', '--first-parent', '--abbrev-commit', '-1', 'HEAD', '--', path];
  return `${String(spawnSync('git', args, { cwd: root }).stdout).trim()}^`;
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
