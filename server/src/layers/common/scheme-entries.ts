import { type GoPackage } from '../../go/package.js';
import type { Gap, Kind, Site } from '../layer.js';
import type { Role } from '../mentions.js';
import { entryOf, type Writer } from '../writer.js';

export interface SchemeSite extends Site {
  readonly role: Role;
}

export function schemeGap(
  kind: Kind,
  sites: readonly SchemeSite[],
  scheme: string,
  stored = kind.name,
  list = 'the known types',
): Gap | undefined {
  const lacks = (role: Role): boolean => !sites.some((site) => site.role === role);
  const absent = [...(lacks('type') ? [stored] : []), ...(lacks('list') && kind.type.list ? [`${stored}List`] : [])];
  if (absent.length === 0) return undefined;
  return {
    problem: lacks('type') ? `is not registered in ${scheme}` : `is registered in ${scheme} without its List`,
    effect: lacks('type') ? 'clients cannot encode or decode it' : 'listing it fails',
    remedy: `Add ${absent.map((name) => `&${name}{}`).join(' and ')} to ${list}.`,
    at: sites[0],
  };
}

/** The type and its List go in as a pair, or the one that is missing goes beside the other. */
export function writeSchemeEntries(writer: Writer<unknown, SchemeSite>): void {
  const { kind, own, others } = writer;
  const lacking = (kind.type.list ? ['type', 'list'] : ['type']).filter(
    (role) => !own.some((site) => site.role === role),
  );
  const name = new RegExp(String.raw`\b${kind.name}(List)?\b`);
  writer.addEntry((own.length > 0 ? own : others).map(entryOf), {
    entries: (copy) => lacking.map((role) => copy.replace(name, role === 'list' ? `${kind.name}List` : kind.name)),
    among: own.length > 0 ? [] : undefined,
    first: own.length > 0 && lacking.includes('type'),
  });
}

export function hasScheme({ files }: GoPackage): boolean {
  return files.some((file) => ['AddKnownType', 'chemeBuilder'].some((needle) => file.includes(needle)));
}
