import { v1Wrapper } from '../layers/v1-wrapper.js';
import type { KindType } from '../../../api/kind-types.js';
import { nameLocation } from '../../../go/package.js';
import type { Project } from '../../../go/project.js';
import { schemasOf, type Setting } from '../../../api/schema/index.js';
import { counted } from '../../../base/counted.js';
import type { Finding, Rule } from '../../../rules/rule.js';
import { remarkOn } from '../../../rules/schema/wording.js';
import { forEachOf } from '../../../rules/units.js';
import { inCalico } from './in-calico.js';

const ONLY_DESCRIBES = new Set(['title', 'example', 'externalDocs']);

export const wrapperDrift: Rule = {
  code: 'wrapper-drift',
  summary: 'A v3 type and its CRD v1 wrapper have different validation markers.',
  check: forEachOf(
    inCalico((registry) => registry.sites(v1Wrapper)),
    ({ kind, wrapper, registry }, { project }) => {
      const drift = !kind.twin && registry.yieldsCrd(kind) && driftBetween(project, kind.type, wrapper);
      return drift ? [drift] : [];
    },
  ),
};

function driftBetween(project: Project, type: KindType, wrapper: KindType): Finding | undefined {
  const [inV3, inV1] = [validationsOf(project, type), validationsOf(project, wrapper)];
  const [onlyV3, onlyV1] = [absentFrom(inV1, inV3), absentFrom(inV3, inV1)];
  const count = ({ length }: Setting[]): string => counted(length, 'validation marker');
  const differences = [
    ...(onlyV3.length > 0 ? [`lacks ${count(onlyV3)} of the v3 type`] : []),
    ...(onlyV1.length > 0 ? [`has ${count(onlyV1)} that the v3 type lacks`] : []),
  ];
  if (differences.length === 0) return undefined;
  return {
    ...nameLocation(wrapper),
    kind: type.name,
    severity: 'warning',
    message: `The v1 wrapper of ${type.name} ${differences.join(' and ')}, so what a cluster accepts depends on which of the two CRDs it stores the Kind in. Give both types the same markers.`,
    related: [
      ...onlyV3.flatMap((setting) => remarkOn(setting, 'Only on the v3 type.')),
      ...onlyV1.flatMap((setting) => remarkOn(setting, 'Only on the v1 wrapper.')),
    ],
  };
}

/** The markers of the type and of its own fields, by what they check. The types of those fields are shared. */
function validationsOf(project: Project, type: KindType): Map<string, Setting> {
  const root = schemasOf(project).ofType(type);
  const parts = [{ name: '', schema: root }, ...(root.properties?.values() ?? [])];
  return new Map(
    parts.flatMap(({ name, schema }) =>
      schema.own
        .filter(({ keyword, origin }) => origin && !ONLY_DESCRIBES.has(keyword))
        .map((setting) => [`${name} ${setting.keyword} ${substanceOf(setting)}`, setting] as const),
    ),
  );
}

/** Two rules that differ only in their spacing or their messages check the same. */
function substanceOf({ keyword, value }: Setting): string {
  const checked =
    keyword === 'x-kubernetes-validations' ? (value as { rule?: string }).rule?.replace(/\s+/g, '') : value;
  return JSON.stringify(checked);
}

function absentFrom(others: Map<string, Setting>, settings: Map<string, Setting>): Setting[] {
  return [...settings].filter(([key]) => !others.has(key)).map(([, setting]) => setting);
}
