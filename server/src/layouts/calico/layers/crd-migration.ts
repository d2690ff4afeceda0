import { commentGroups, lineBreaksBetween } from '../../../syntax/go/comments.js';
import { whenAbsent, type Kind, type Layer } from '../../layer.js';
import { roleSlips, slipsAmong } from '../../mentions.js';
import { internalOnly, notCrdBacked } from '../excuses.js';
import { callsTo } from '../functions.js';
import { CONTROLLERS } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

const DIRECTORY = `${CONTROLLERS}/pkg/controllers/migration`;
const NEEDLE = 'migrators.New[';

function isExcludedInWords(kind: Kind, registry: CalicoRegistry): string | undefined {
  const isNamed = registry.scan(DIRECTORY, NEEDLE).some(({ file, section }) => {
    const doc = commentGroups(file.go).findLast((group) => group.end <= section.start);
    const isDoc = doc && lineBreaksBetween(file.text, doc.end, section.start) === 1;
    return isDoc && file.text.slice(doc.start, doc.end).split(/\W+/).includes(kind.name);
  });
  return isNamed ? 'The comment on the list of migrators makes an exception of it.' : undefined;
}

export const crdMigration: Layer<CalicoRegistry> = {
  id: 'crd-migration',
  title: 'v1 to v3 CRD migration',
  directory: DIRECTORY,
  find: (registry) =>
    registry.scan(DIRECTORY, NEEDLE).flatMap(({ file, section }) =>
      callsTo(file, section, 'New').flatMap((call) => {
        const [type, list] = call.typeArguments.map((argument) => registry.mentions.of(file, argument));
        if (!type) return [];
        const { kind, span } = type;
        const slips = [
          ...slipsAmong([list, registry.mentions.ofConstant(file, call.args[0])], kind),
          ...roleSlips(list, kind, 'list'),
        ];
        return [{ kind, file, span, extent: call, slips, identity: kind.name }];
      }),
    ),
  required: {
    severity: 'warning',
    excuses: [internalOnly, notCrdBacked, isExcludedInWords],
    gap: whenAbsent(({ name }) => ({
      problem: 'has no migrator in the v1 to v3 CRD migration',
      effect: 'its objects are left behind when a cluster moves to v3 CRDs',
      remedy: `Add migrators.New[${name}, ${name}List] to the list.`,
    })),
  },
};
