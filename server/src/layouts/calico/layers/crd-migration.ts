import { commentGroups, lineBreaksBetween } from '../../../syntax/go/comments.js';
import type { Location } from '../../../workspace/source-file.js';
import { whenAbsent, type Kind, type Layer } from '../../../layers/layer.js';
import { roleSlips, slipsAmong } from '../../../layers/mentions.js';
import type { Piece } from '../../../layers/writer.js';
import { internalOnly, notCrdBacked } from '../exemptions.js';
import { callsTo } from '../functions.js';
import { MIGRATION } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

const NEEDLE = 'migrators.New[';

/** Where the comment on the list of migrators names the Kind. */
function mentionsInComment(kind: Kind, registry: CalicoRegistry): Location[] {
  return registry.scan(MIGRATION, NEEDLE).flatMap(({ file, section }) => {
    const doc = commentGroups(file.go).findLast((group) => group.end <= section.start);
    if (!doc || lineBreaksBetween(file.text, doc.end, section.start) !== 1) return [];
    return [...file.text.slice(doc.start, doc.end).matchAll(/\w+/g)]
      .filter(([word]) => word === kind.name)
      .map(({ index }) => ({ file, span: { start: doc.start + index, end: doc.start + index + kind.name.length } }));
  });
}

function isExcludedInWords(kind: Kind, registry: CalicoRegistry): string | undefined {
  const isNamed = mentionsInComment(kind, registry).length > 0;
  return isNamed ? 'The comment on the list of migrators says that it is left out on purpose.' : undefined;
}

export const crdMigration: Layer<CalicoRegistry> = {
  id: 'crd-migration',
  title: 'v1 to v3 CRD migration',
  directory: MIGRATION,
  find: (registry) =>
    registry.scan(MIGRATION, NEEDLE).flatMap(({ file, section }) =>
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
  renamed: (kind, to, registry) => ({
    edits: mentionsInComment(kind, registry).map((mention) => ({ ...mention, newText: to.name })),
  }),
  scaffold(writer) {
    // A place in the order of migration that is named after a Kind is that Kind's alone.
    const hasOwnOrder = ({ kind, file, span }: Piece): boolean =>
      file.text.slice(span.start, span.end).includes(`Order${kind.name}`);
    writer.addEntry(undefined, { isModel: (piece) => !hasOwnOrder(piece) });
  },
  required: {
    severity: 'warning',
    exemptions: [internalOnly, notCrdBacked, isExcludedInWords],
    gap: whenAbsent(({ name }) => ({
      problem: 'has no migrator in the v1 to v3 CRD migration',
      effect: 'its objects are left behind when a cluster moves to v3 CRDs',
      remedy: `Add migrators.New[${name}, ${name}List] to the list.`,
    })),
  },
};
