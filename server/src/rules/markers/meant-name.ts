import { allMarkers, markerNamed } from '../../catalog/index.js';
import { memoizeRecent } from '../../base/memoize.js';
import { nearestTo } from './nearest.js';

/** The marker that an unknown name was probably meant to be. */
export interface MeantName {
  readonly name: string;
  /** How much of the written name it replaces; the rest names an argument. */
  readonly length: number;
  readonly isCertain: boolean;
}

/** Every name under these prefixes is in the catalogue. Other generators add names under `k8s:`, and without a prefix. */
export const CLOSED_PREFIX = /^(kubebuilder|genclient)\b/i;

const NAMES = allMarkers.filter(({ grammar }) => grammar !== 'legacy').map(({ name }) => name);
const MAX_NAME_LENGTH = 100;

export const meantName = memoizeRecent((written: string): MeantName | undefined => {
  // `items` is the start of many names, and so no slip for MaxItems.
  if (written.length > MAX_NAME_LENGTH || /:items$/i.test(written)) return undefined;
  const withArguments = NAMES.filter((name) => markerNamed(name)?.arguments.kind === 'named');
  const shortened = written.slice(0, Math.max(0, written.lastIndexOf(':')));
  const readings = [
    { text: written, names: NAMES },
    { text: shortened, names: withArguments },
  ].filter(({ text }) => text);
  const [best] = readings
    .flatMap(({ text, names }) => {
      const nearest = nearestTo(text, names);
      return nearest ? [{ ...nearest, length: text.length }] : [];
    })
    .sort((a, b) => a.distance - b.distance);
  if (!best) return undefined;
  const meant = { name: best.word, length: best.length };
  if (best.distance <= slipsAllowedIn(written, best.word))
    return { ...meant, isCertain: best.isAlone && best.distance < 2 };
  const moved = readings.map(({ text, names }) => underAnotherPrefix(text, names)).find(Boolean);
  if (moved) return moved;
  const lastPart = best.word.slice(best.word.lastIndexOf(':') + 1);
  return CLOSED_PREFIX.test(written) && best.distance <= Math.min(4, lastPart.length / 2)
    ? { ...meant, isCertain: false }
    : undefined;
});

/** A short name that is close to ours may as well be another tool's, and so may a plural or a participle. */
function slipsAllowedIn(written: string, name: string): number {
  if (name.includes(':') && name.length > 20) return 2;
  const isOtherWord = written.startsWith(name) || (!name.includes(':') && name.startsWith(written));
  return name.length >= 8 && !isOtherWord ? 1 : 0;
}

/** `kubebuilder:validation:default` for `kubebuilder:default`, or `validation:Enum` for `kubebuilder:validation:Enum`. */
function underAnotherPrefix(written: string, names: readonly string[]): MeantName | undefined {
  const PREFIX = /^(kubebuilder:)?(validations?:)?/i;
  const stem = (name: string): string => name.replace(PREFIX, '').toLowerCase();
  if (stem(written).length === written.length) return undefined;
  const matches = names.filter(
    (name) => stem(name) === stem(written) && markerNamed(name)?.grammar === 'controller-gen',
  );
  const name = matches.find((each) => each.startsWith('kubebuilder:')) ?? matches[0];
  return name ? { name, length: written.length, isCertain: CLOSED_PREFIX.test(written) } : undefined;
}
