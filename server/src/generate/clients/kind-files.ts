// The files that are generated for one Kind: its own as they are, or else those of a sibling of its shape.
import { posix } from 'node:path';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { generatedTextOf } from '../generated-text.js';
import { preambleOf } from '../go/declarations.js';
import { methodsOf, type Home, type KindFile } from './committed.js';
import { isDistinct, respellFile } from './respell.js';
import { METHODS, type Client, type ClientNames } from './shapes.js';

export type Wanted = Omit<Client, 'resource'> & ClientNames;

const STATUS_METHOD = /^(?:\t\/\/ Add a \+genclient:noStatus.*\n)?\t(?:Update|Apply)Status\(.*\n/gm;
const INFORMER_LABEL = /(?<=GroupVersionResource\{.*Resource: ")[^"]*/;

export function pathIn({ directory }: Home, name: string): string {
  return posix.join(directory, `${name.toLowerCase()}.go`);
}

export function fakePathIn({ directory }: Home, name: string): string {
  return posix.join(directory, 'fake', `fake_${name.toLowerCase()}.go`);
}

export function isWantedIn({ family }: Home, { methods }: Pick<Client, 'methods'>): boolean {
  const needed = { client: [], lister: ['Get', 'List'], informer: ['List', 'Watch'] }[family];
  return needed.every((method) => methods.includes(method));
}

/** Since Kubernetes 1.31 a status is only lines of the interface, unless the fake still spells its methods out. */
function hasStatusInInterfaceOnly(snapshot: Snapshot, home: Home, file: KindFile): boolean {
  const fake = snapshot.file(fakePathIn(home, file.name));
  return file.text.includes('*gentype.') && methodsOf(file).includes('Update') && (fake?.includes('gentype.') ?? true);
}

function fits(snapshot: Snapshot, home: Home, file: KindFile, kind: Wanted): boolean {
  if (home.family !== 'client') return file.isNamespaced === kind.isNamespaced;
  const methods = methodsOf(file).filter((method) => method !== 'ApplyStatus');
  const isOwn = file.name === kind.name;
  if (file.isNamespaced !== kind.isNamespaced) return false;
  const hasFake = ({ name }: KindFile): boolean => !!snapshot.file(fakePathIn(home, name));
  if (!hasFake(file) && home.kinds.some(hasFake)) return false;
  const hasApply = home.kinds.some(({ text }) => text.includes('\n\tApply('));
  if (kind.isPeculiar) {
    const extra = kind.extraMethods.filter((method) => hasApply || !method.startsWith('Apply'));
    const isWanted = (method: string): boolean => METHODS.includes(method) || extra.includes(method);
    return isOwn && methods.every(isWanted) && extra.every((method) => methodsOf(file).includes(method));
  }
  const isAdjustable = hasStatusInInterfaceOnly(snapshot, home, file);
  const counts = (method: string): boolean =>
    (method !== 'Apply' || hasApply) && (method !== 'UpdateStatus' || !isAdjustable);
  return methods.filter(counts).join() === METHODS.filter((each) => kind.methods.includes(each) && counts(each)).join();
}

/** The Kind's own file if that is of its shape, or else the sibling with the longest name, which is the least ambiguous. */
export function modelFor(snapshot: Snapshot, home: Home, kind: Wanted): KindFile | undefined {
  const own = home.kinds.find(({ name }) => name === kind.name);
  const siblings = home.kinds.filter(isDistinct).toSorted((a, b) => b.name.length - a.name.length);
  return [own ?? [], siblings].flat().find((file) => fits(snapshot, home, file, kind));
}

function withStatus(text: string, kind: Wanted): string {
  if (/^\tUpdateStatus\(/m.test(text) === kind.methods.includes('UpdateStatus')) return text;
  if (!kind.methods.includes('UpdateStatus')) return text.replace(STATUS_METHOD, '');
  return text.replace(
    /^\t(Update|Apply)(\(.*\n)/gm,
    '$&\t// Add a +genclient:noStatus comment above the type to avoid generating $1Status().\n\t$1Status$2',
  );
}

/** What a repository's patches put in place of informer-gen's labels. */
const correctionsOf = memoizeWeakly((snapshot: Snapshot): ReadonlyMap<string, string> => {
  const patches = snapshot.search('', 'GroupVersionResource', ({ path }) => path.endsWith('.patch'));
  const pattern = /^-.*\bResource: "(\w+)".*\r?\n\+.*\bResource: "([^"\n]*)"/gm;
  return new Map(
    patches.flatMap(({ text }) => Array.from(text.matchAll(pattern), ([, from = '', to = '']) => [from, to])),
  );
});

/** informer-gen labels an informer with the Kind and an "s", unless a sibling shows that its release knows better. */
function withLabel(snapshot: Snapshot, home: Home, text: string, kind: Wanted, isKept: boolean): string {
  const naive = (name: string): string => `${name.toLowerCase()}s`;
  const corrections = correctionsOf(snapshot);
  const isRepaired = (): boolean =>
    home.kinds.some(({ name, text: each }) => {
      const label = INFORMER_LABEL.exec(each)?.[0];
      return label !== naive(name) && ![...corrections.values()].includes(label ?? '');
    }) && corrections.size === 0;
  const unpatched = (label: string): string => (isKept ? label : isRepaired() ? kind.resource : naive(kind.name));
  return text.replace(INFORMER_LABEL, (label) => corrections.get(naive(kind.name)) ?? unpatched(label));
}

/** By path, with its fake if the model has one. A file that is there already keeps its header. */
export function filesFrom(snapshot: Snapshot, home: Home, model: KindFile, kind: Wanted): Map<string, string> {
  const isOwn = model.name === kind.name;
  const copied = (text: string, path: string): string => {
    if (isOwn) return home.family === 'client' ? text.replaceAll(`"${model.resource}"`, `"${kind.resource}"`) : text;
    const old = snapshot.file(path);
    return respellFile(text, model, kind, old && preambleOf(generatedTextOf(old)));
  };
  const path = isOwn ? model.path : pathIn(home, kind.name);
  const text = copied(model.text, path);
  if (home.family === 'lister') return new Map([[path, text]]);
  if (home.family === 'informer') return new Map([[path, withLabel(snapshot, home, text, kind, isOwn)]]);
  const files = new Map([[path, kind.isPeculiar ? text : withStatus(text, kind)]]);
  const [fake, fakePath] = [snapshot.file(fakePathIn(home, model.name)), fakePathIn(home, kind.name)];
  return fake ? files.set(fakePath, copied(generatedTextOf(fake), fakePath)) : files;
}
