import { closest } from 'fastest-levenshtein';
import Fuse from 'fuse.js';
import type { KindEntry } from '../layers/index.js';
import { abbreviates } from './matching.js';

/** Kinds by name, plural or short name, best first: exact, then allowing for typos, then abbreviated. */
export function searchKinds(entries: readonly KindEntry[], query: string): KindEntry[] {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return [...entries];
  const exact = entries.filter(({ kind, plural, shortNames }) =>
    [kind.name.toLowerCase(), plural, ...shortNames].includes(wanted),
  );
  const fuse = new Fuse(entries, { keys: ['kind.name', 'plural', 'shortNames'], threshold: 0.3, ignoreLocation: true });
  const abbreviated = entries.filter(({ kind }) => abbreviates(wanted, kind.name.toLowerCase()));
  return [...new Set([...exact, ...fuse.search(wanted).map(({ item }) => item), ...abbreviated])];
}

/** The Kinds that `Name`, `Name.group` or `Name.version.group` stands for. A plural or another case will do too. */
export function kindsNamed(entries: readonly KindEntry[], qualified: string): KindEntry[] {
  const [name = '', ...rest] = qualified.split('.');
  const inGroup = entries.filter(({ kind }) =>
    ['', kind.group, `${kind.version}.${kind.group}`].includes(rest.join('.')),
  );
  const exact = inGroup.filter(({ kind }) => kind.name === name);
  return exact.length > 0
    ? exact
    : inGroup.filter(({ kind, plural }) => [kind.name.toLowerCase(), plural].includes(name.toLowerCase()));
}

/** Why a name does not stand for exactly one Kind, if it does not. */
export function unresolvedKind(entries: readonly KindEntry[], name: string): string | undefined {
  const qualified = [...new Set(kindsNamed(entries, name).map(({ kind }) => `${kind.name}.${kind.group}`))];
  if (qualified.length > 1) return `${name} is ambiguous. Name one of ${qualified.join(', ')}.`;
  if (qualified.length > 0) return undefined;
  const names = entries.map(({ kind }) => (name.includes('.') ? `${kind.name}.${kind.group}` : kind.name));
  return `There is no Kind ${name}.${names.length > 0 ? ` The nearest is ${closest(name, names)}.` : ''}`;
}
