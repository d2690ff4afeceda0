import type { KindEntry } from '../layers/index.js';
import type { LayerStatus } from '../layers/layer.js';
import type { LinkTo } from './assistance.js';
import { apiVersionOf, byArea, layerSummary } from './checklist.js';
import { code, escaped, link } from './markdown.js';

/** A Kind's names and scope, then what it lacks, then a link to each of its sites. */
export function kindHover(entry: KindEntry, uriOf: LinkTo): string {
  const { kind, scope, plural, shortNames, checklist } = entry;
  const names = [
    `plural ${code(plural)}`,
    ...(shortNames.length > 0 ? [`short names ${shortNames.map(code).join(', ')}`] : []),
    ...(kind.twin && kind.twin.name !== kind.name ? [`stored as ${code(kind.twin.name)}`] : []),
  ];

  const missing = checklist
    .filter(({ status }) => status === 'missing')
    .map(
      ({ layer, gap, reason }) =>
        `- ✗ ${gap?.at ? link(layer.title, uriOf(gap.at)) : layer.title} is missing. ${escaped(gap?.remedy ?? reason ?? '')}`,
    );

  const linked = ({ layer, sites }: LayerStatus): string => {
    const uris = sites.map(uriOf);
    if (uris.length > 1 && uris.includes(undefined)) return `${escaped(layer.title)} (${uris.length})`;
    return uris.map((uri, index) => link(index === 0 ? layer.title : `${index + 1}`, uri)).join(' ');
  };
  const present = [...byArea(checklist.filter(({ status }) => status === 'present'))].map(
    ([area, layers]) => `- ✓ **${area}**: ${layers.map(linked).join(' · ')}`,
  );

  const heading = `**${escaped(kind.name)}** · ${code(apiVersionOf(entry))} · ${scope}`;
  return [heading, names.join(' · '), `${layerSummary(entry)}:`, [...missing, ...present].join('\n')].join('\n\n');
}
