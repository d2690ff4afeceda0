import { define, PACKAGE_OR_TYPE, TYPE, value, type Entry } from '../define.js';
import type { MarkerDefinition } from '../types.js';

const NAME = 'k8s:prerelease-lifecycle-gen';

function milestone(event: string, summary: string): Entry {
  return {
    name: `${NAME}:${event}`,
    arguments: value('string', 'A Kubernetes release, as major.minor.'),
    summary,
    example: `+${NAME}:${event}=1.30`,
  };
}

export const lifecycleMarkers: readonly MarkerDefinition[] = define(
  { generators: ['prerelease-lifecycle-gen'], grammar: 'gengo-raw', targets: TYPE },
  [
    {
      name: NAME,
      targets: PACKAGE_OR_TYPE,
      arguments: value('boolean', 'Whether the methods are written.', { optional: true }),
      summary: 'Generates methods that tell when each Kind arrived, is deprecated and goes away.',
      example: `+${NAME}=true`,
    },
    milestone('introduced', 'Gives the release in which this version of the Kind arrived.'),
    milestone('deprecated', 'Gives the release that deprecates it. For a prerelease Kind the default is three later.'),
    milestone('removed', 'Gives the release that stops serving it. The default is three after its deprecation.'),
    {
      name: `${NAME}:replacement`,
      arguments: value('string-list', 'A group, a version and a Kind, separated by commas.'),
      summary: 'Names the Kind that deprecation warnings send users to.',
      example: `+${NAME}:replacement=example.com,v1,Widget`,
    },
  ],
);
