// Plans new Kinds and repairs in this process, for tables of cases too long to send through the command line.
import { planNewKind } from '../../server/src/refactor/scaffold/index.js';
import { repair } from '../../server/src/refactor/scaffold/repair.js';
import { EditPlan } from '../../server/src/refactor/edit-plan.js';
import { applyRule } from '../../server/src/rules/diagnose.js';
import { rules } from '../../server/src/rules/index.js';
import { fixOf } from '../../server/src/rules/rule.js';
import { Installation } from '../../server/src/workspace/installation.js';
import { snapshotOf } from './analysis.js';
import { PROJECT } from './workspace.js';

export const { gofmt } = new Installation(PROJECT);

/** The four shapes, with names that are irregular in different ways. */
export const SHAPES = [
  { name: 'Lantern', scope: 'Cluster', status: false },
  { name: 'IPProxy', scope: 'Cluster', status: true, shortNames: ['ipp'] },
  { name: 'DockPass', scope: 'Namespaced', status: false, optional: ['syncer', 'validator'] },
  { name: 'Person', scope: 'Namespaced', status: true, plural: 'people' },
];

const byPath = (plan) => [...plan.results()].map(([{ path }, text]) => [path, text]);

/** The plan, with the files as they are afterwards. */
export function scaffolded(files, request) {
  const workspace = {
    snapshot: snapshotOf(files),
    absolutePathOf: (path) => `${PROJECT}/${path.replaceAll('/', '-')}`,
  };
  const result = planNewKind(workspace, { scope: 'Cluster', status: false, ...request }, gofmt);
  return { ...result, after: { ...files, ...Object.fromEntries([...byPath(result.plan), ...result.plan.created]) } };
}

export function withEveryShape(files) {
  return SHAPES.reduce((before, shape) => scaffolded(before, shape).after, files);
}

/** The texts that the quick fix of a finding changes, by path, as an editor gets it. Undefined if there is none. */
export function quickFixed(snapshot, { code, message }) {
  const finding = applyRule(
    rules.find((rule) => rule.code === code),
    snapshot,
  ).find((each) => each.message === message);
  const { lacks } = finding;
  if (lacks) return repair(snapshot, { ...lacks, once: lacks.layers.length === 1 }, gofmt)?.texts;
  const plan = new EditPlan();
  plan.add(fixOf(finding)?.edits ?? []);
  return plan.byFile.size > 0 ? new Map(byPath(plan)) : undefined;
}
