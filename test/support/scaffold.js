// Plans new Kinds and repairs in this process, for tables of cases too long to send through the command line.
import { ChangeSet } from '../../server/src/edit/change-set.js';
import { finished } from '../../server/src/base/steps.js';
import { checkedNewKind } from '../../server/src/features/new-kind.js';
import { repair, requestFor } from '../../server/src/refactor/scaffold/repair.js';
import { applyRule, diagnose } from '../../server/src/rules/diagnose.js';
import { fixAll } from '../../server/src/rules/fix.js';
import { rules } from '../../server/src/service/engine.js';
import { fixOf } from '../../server/src/rules/rule.js';
import { Installation } from '../../server/src/workspace/installation.js';
import { layouts } from '../../server/src/layouts/index.js';
import { Snapshot } from '../../server/src/workspace/snapshot.js';
import { plain, snapshotOf } from './analysis.js';
import { sweep } from './sweep.js';
import { PROJECT } from './workspace.js';

export const { gofmt } = new Installation(PROJECT);

/** The four shapes, with names that are irregular in different ways. */
export const SHAPES = [
  { name: 'Lantern', scope: 'Cluster', status: false },
  { name: 'IPProxy', scope: 'Cluster', status: true, shortNames: ['ipp'] },
  { name: 'DockPass', scope: 'Namespaced', status: false, optional: ['syncer', 'validator'] },
  { name: 'Person', scope: 'Namespaced', status: true, plural: 'people' },
];

/** In each layout: into a package that exists, a new version, and a new group. */
export const LAYOUT_REQUESTS = {
  kubebuilder: [
    { name: 'Mixer', status: true, shortNames: ['mx'], optional: ['controller', 'roles'] },
    { name: 'Tray', version: 'v2', scope: 'Cluster' },
    { name: 'Loaf', version: 'v3alpha1', plural: 'loaves' },
    { name: 'Van', group: 'delivery', optional: ['controller'] },
  ],
  giantswarm: [
    { name: 'IPTrellis', status: true },
    { name: 'Gnome', version: 'v1', scope: 'Cluster' },
    { name: 'PicnicBench', group: 'park' },
  ],
  kubernetes: [
    { name: 'Loan', status: true },
    { name: 'Card', version: 'v2', scope: 'Cluster' },
    { name: 'Person.staff.example.org', plural: 'people' },
  ],
};

const byPath = (plan) => [...plan.results()].map(([{ path }, text]) => [path, text]);

/** The plan, with the files as they are afterwards. */
export function scaffolded(files, request) {
  const workspace = {
    snapshot: snapshotOf(files),
    pathOf: (absolutePath) => absolutePath.slice(PROJECT.length + 1),
    absolutePathOf: (path) => `${PROJECT}/${path.replaceAll('/', '-')}`,
  };
  const result = finished(checkedNewKind(workspace, { status: false, ...request }, gofmt));
  return { ...result, after: { ...files, ...Object.fromEntries([...byPath(result.plan), ...result.plan.created]) } };
}

export function withKinds(files, requests) {
  return requests.reduce((before, request) => scaffolded(before, request).after, files);
}

/** The texts that the quick fix of a finding changes, by path, as an editor gets it. Undefined if there is none. */
export function quickFixed(snapshot, { code, message }) {
  const finding = applyRule(
    rules.find((rule) => rule.code === code),
    snapshot,
  ).find((each) => each.message === message);
  const { lacks } = finding;
  const plan = lacks
    ? repair(snapshot, requestFor(snapshot, lacks), gofmt)?.changes
    : new ChangeSet().edit(fixOf(finding)?.edits ?? []);
  return plan && !plan.isEmpty ? new Map([...byPath(plan), ...plan.created]) : undefined;
}

const textsOf = (snapshot) => Object.fromEntries(snapshot.files.map(({ path, text }) => [path, text]));

export function problemsIn(snapshot) {
  return diagnose(snapshot)
    .map(plain)
    .filter(({ severity }) => /error|warning/.test(severity));
}

/** The files with every fix applied, safe or not. */
export function fixedAll(files) {
  return textsOf(fixAll(snapshotOf(files), gofmt, { unsafe: true }).snapshot);
}

/** Breaks each hand-written site in turn and applies the quick fix. `left` has what is still reported, if there is a fix. */
export function* sweptAndFixed(workspace, layers, ...names) {
  const first = workspace instanceof Snapshot ? workspace : snapshotOf(workspace);
  const known = problemsIn(first).map(({ message }) => message);
  for (const { kind, layer, what, added, files } of sweep(
    first,
    layers,
    ({ name }) => names.length === 0 || names.includes(name),
  )) {
    const [finding] = added;
    if (/stale-|syncer-missing-kind/.test(finding?.code) || /^(crd(-v\d)?|rbac-role)$/.test(layer)) continue;
    const broken = new Snapshot(files, first.origin, { layouts });
    const texts = finding && quickFixed(broken, finding);
    const fixed = texts && broken.with(texts, first.origin, { layouts });
    const left = fixed && problemsIn(fixed).flatMap(({ message }) => (known.includes(message) ? [] : message));
    const changed = fixed?.files.filter(({ path, text }) => text !== first.file(path)?.text);
    yield { title: `${kind} ${layer} ${what}`, left, changed };
  }
}
