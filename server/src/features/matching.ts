import Fuse from 'fuse.js';

const MOST_TYPOS = 2;
/** Longer than any name, and short enough to keep the fuzzy search quick. */
const LONGEST_QUERY = 80;

/** Whether the letters of the query occur in the name, in order: `gnp` in GlobalNetworkPolicy. */
export function abbreviates(query: string, name: string): boolean {
  let from = 0;
  return [...query].every((letter) => (from = name.indexOf(letter, from) + 1) > 0);
}

/** Lower is better. The last segment of a name such as `kubebuilder:validation:Enum` is what people remember. */
function rankOf(query: string, name: string): number {
  const last = name.slice(name.lastIndexOf(':') + 1);
  if (name === query || last === query) return 0;
  if (name.startsWith(query) || last.startsWith(query)) return 1;
  return name.includes(query) ? 2 : Infinity;
}

/** The items that the text could mean, best first. Typos and abbreviations count only if nothing contains the text. */
export function matching<T extends { readonly label: string; readonly keywords?: readonly string[] }>(
  items: readonly T[],
  typed: string,
): T[] {
  const query = typed.toLowerCase();
  if (!query) return [...items];
  if (query.length > LONGEST_QUERY) return [];
  const direct = items
    .map((item) => {
      const keyword = item.keywords?.find((each) => each.startsWith(query));
      const byKeyword = keyword === undefined ? Infinity : keyword === query ? 0 : 3;
      return { item, rank: Math.min(rankOf(query, item.label.toLowerCase()), byKeyword) };
    })
    .filter(({ rank }) => rank < Infinity);
  if (direct.length > 0) return direct.sort((a, b) => a.rank - b.rank).map(({ item }) => item);

  const threshold = Math.min(0.3, (MOST_TYPOS + 0.5) / query.length);
  const fuse = new Fuse(items, { keys: ['label'], threshold, ignoreLocation: true, ignoreFieldNorm: true });
  const abbreviated = items.filter(({ label }) => abbreviates(query, label.toLowerCase()));
  return [...new Set([...fuse.search(query).map(({ item }) => item), ...abbreviated])];
}
