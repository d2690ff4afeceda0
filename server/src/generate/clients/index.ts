import { posix } from 'node:path';
import { memoizeWeakly } from '../../base/memoize.js';
import type { GoPackage } from '../../go/package.js';
import { projectOf, type Project } from '../../go/project.js';
import { directoryOf } from '../../workspace/source-file.js';
import { commandFor } from '../../layers/commands.js';
import type { Generator, Outcome, Output, Past } from '../generator.js';
import { homesOf, type Home } from './committed.js';
import { planOf, type Planned } from './plan.js';
import { clientsIn } from './shapes.js';

const homesIn = memoizeWeakly(homesOf);
const plansOf = memoizeWeakly((project: Project) =>
  [...homesIn(project)].map(([api, homes]) => ({ api, planned: planOf(project, homes as [Home]) })),
);

/** The typed clients, their fakes, the listers and the informers of each package that has some already. */
export const clients: Generator = {
  outputsOf(snapshot, past) {
    const project = projectOf(snapshot);
    return [...plansOf(project), ...unservedIn(project, past)].flatMap(({ api, planned }) =>
      planned.map((each) => outputOf(project, api, each)),
    );
  },
};

function outputOf({ snapshot }: Project, api: GoPackage, planned: Planned): Output {
  const { path, partIn, product, clause, at, sorted } = planned;
  const [file = api.directoryFiles[0]] = api.filesWith('+genclient');
  const outcome: Outcome = product && typeof product === 'object' ? product : { text: product };
  return {
    path,
    partIn,
    source: at ?? ({ file, span: file?.go.packageClause?.nameSpan ?? { start: 0, end: 0 } } as Output['source']),
    command: commandFor(snapshot, path, 'clients') ?? 'client-gen, lister-gen and informer-gen',
    inputs: () => [api.directory],
    produce: () => product,
    reconcile(current, history) {
      if (clause) return Promise.resolve({ ...outcome, differences: [{ clause, at }] });
      // A rename in place upsets the order. One that was committed may be that of another release.
      const text = sorted?.() ?? current;
      const isUpset = text !== current && (history.atHead()?.text ?? current) !== current;
      return Promise.resolve(isUpset ? { text, differences: [{ clause: 'is out of order' }] } : {});
    },
  };
}

/** A version or a group that has just gained its first client needs packages for which no sibling is copied. */
function unservedIn(project: Project, past: Past | undefined): { api: GoPackage; planned: Planned[] }[] {
  const homes = homesIn(project);
  const treeOf = ({ directory }: GoPackage): string => directoryOf(directoryOf(directory));
  const byTree = new Map(
    [...homes].map(([api, each]) => [treeOf(api), each.find(({ family }) => family === 'client')]),
  );
  return [...project.packages.values()].flatMap((api) => {
    const home = homes.has(api) ? undefined : byTree.get(treeOf(api));
    const [first] = home ? clientsIn(project, api) : [];
    if (!home || !first || (past?.sourcesIn(api.directory)?.some((file) => file.includes('+genclient')) ?? true))
      return [];
    const path = posix.join(home.directory, '../../../clientset.go');
    const product = { cause: `${api.directory} has no generated clients to copy from` };
    return [{ api, planned: [{ path, product, at: first.at, clause: `lacks the client of ${first.name}` }] }];
  });
}
