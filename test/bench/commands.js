import { join } from 'node:path';
import { calicoLsp, medians, peakMegabytes, program, rounded } from './measure.js';
import { controllerGen, kubeApiLinter } from './peers.js';

const BASELINE = 'parse-all baseline';

/** Each command from a cold process, up to its printed result. */
export async function commands(subject, { runs, withPeers, renamed }) {
  const { root, module } = subject;
  const ours = {
    check: [root, 'check'],
    'check, API module': [module, 'check'],
    'check --base HEAD': [root, 'check', '--base', 'HEAD'],
    kinds: [root, 'kinds'],
    explain: [root, 'explain', '+genclient'],
    crd: [root, 'crd'],
    'crd --check': [root, 'crd', '--check'],
    'crd, API module': [module, 'crd'],
    new: [root, 'new', 'Benchmarked', '--status'],
    ...Object.fromEntries(renamed.map((name) => [`rename ${name}`, [root, 'rename', name, 'Benchmarked']])),
  };
  const accepted = Object.entries(ours).filter(([, args]) => isAccepted(args));
  const parseAll = () => program([process.execPath, join(import.meta.dirname, 'parse-all.js'), root]);
  const rows = await medians(
    {
      [BASELINE]: () => ({ ms: JSON.parse(parseAll().stdout).milliseconds }),
      ...Object.fromEntries(accepted.map(([name, args]) => [name, () => calicoLsp(...args)])),
      ...(withPeers && {
        'controller-gen, API package': () => controllerGen(subject),
        'kube-api-linter, API package': () => kubeApiLinter(subject),
      }),
    },
    runs,
  );
  for (const [name, args] of accepted) {
    rows[name]['of the baseline'] = rounded(rows[name].ms / rows[BASELINE].ms, 2);
    rows[name]['peak MB'] = peakMegabytes(...args);
  }
  return rows;
}

/** A checkout may have no git history, or no one package for a new Kind. */
function isAccepted(args) {
  try {
    return Boolean(calicoLsp(...args));
  } catch (error) {
    console.error(`Not timed: ${error.message.trim()}`);
    return false;
  }
}
