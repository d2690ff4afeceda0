import { parseErrorOf, yamlParseError, type ParseError } from '../layers/parse-errors.js';
import type { Kind } from '../layers/layer.js';
import type { Registry } from '../layers/registry.js';
import type { Index } from '../layers/index.js';
import { namesServedVersion } from '../layers/served.js';
import { kindTypesIn, mayDeclareKind } from '../api/kind-types.js';
import { crdDocumentsIn, documentsIn, manifestFilesOf } from '../api/manifests.js';
import { undescribedCrdIn } from '../api/crd-files.js';
import { crdTargetsOf } from '../generate/crd/targets.js';
import type { GoPackage } from '../go/package.js';
import type { Project } from '../go/project.js';
import { memoizeWeakly } from '../base/memoize.js';
import { documentSpans, parseYaml, type Yaml } from '../syntax/yaml.js';
import { conflictMarkerIn, mayBeTemplate } from '../workspace/intact.js';
import { listing } from '../workspace/listing.js';
import type { SourceFile } from '../workspace/source-file.js';
import { isBuildFile } from '../workspace/tree.js';
import type { Rule } from './rule.js';
import { unit } from './units.js';

const ROLE = /\bkind"?: *["']?(Cluster)?Role\b/;

/** A file that cannot be read, or a broken type declaration, may be hiding a Kind. */
const typeErrorsIn = memoizeWeakly((goPackage: GoPackage): ParseError[] => {
  const hasKinds = kindTypesIn(goPackage).length > 0;
  const isRead = (file: SourceFile): boolean => hasKinds && (!file.isGenerated || !!conflictMarkerIn(file));
  return goPackage.files
    .filter((file) => file.problem !== undefined || mayDeclareKind(file) || isRead(file))
    .flatMap(
      (file) =>
        parseErrorOf(
          file,
          file.go.sections.filter(({ keyword }) => keyword === 'type'),
        ) ?? [],
    );
});

/** Someone who asks about a manifest must not take silence for approval. */
function manifestErrorsIn(index: Index): ParseError[] {
  const { snapshot } = index.project;
  const isChecked = (text: string): boolean => namesServedVersion(index, text) || ROLE.test(text);
  const documentsOf = (file: SourceFile): Yaml[] => [...documentsIn(file, isChecked), ...crdDocumentsIn(file)];
  return manifestFilesOf(snapshot).flatMap((file) => {
    const documents = snapshot.isRequested(file) ? documentsOf(file) : [];
    return yamlParseError(file, documents.find(({ error }) => error)?.error) ?? [];
  });
}

/** A committed CRD that cannot be read is not compared with its types. */
const crdErrorIn = memoizeWeakly((file: SourceFile): ParseError | undefined => {
  const isUnread = !mayBeTemplate(file) && undescribedCrdIn(file) === undefined && documentSpans(file.text).length <= 2;
  return yamlParseError(file, isUnread ? parseYaml(file.text).error : undefined);
});

function committedCrdsOf(project: Project): SourceFile[] {
  return crdTargetsOf(project).flatMap(({ committed }) => committed ?? []);
}

/** Directories that cannot be listed, and the files that say how the code is built. */
const projectFilesOf = listing((file) =>
  isBuildFile(file.path)
    ? file.problem !== undefined && file.mayMatch(/controller.?(gen|tools)/i)
    : !/\.(go|ya?ml|json|patch|sh|bash|txt)$/i.test(file.path),
);

/** One unit, so that a file is reported once. That another Kind's checks need an edited file comes to light with them. */
const forAllParts = unit(
  ({ project, entries }) => [{ packages: [...project.packages.values()], entries, crds: committedCrdsOf(project) }],
  (index, file) => [
    {
      packages: file.isGo && !file.isTest ? [index.project.packageOf(file)] : [],
      // A file that is cut off may have lost the sites that would name its Kinds.
      entries: parseErrorOf(file, []) ? index.entries : index.entriesIn(file),
      crds: file.isYaml ? committedCrdsOf(index.project).filter((each) => each === file) : [],
    },
  ],
);

export const unparsableFile: Rule = {
  code: 'unparsable-file',
  summary: 'A file that the checks depend on cannot be read or parsed.',
  check: forAllParts(function* ({ packages, entries, crds }, index) {
    const { project, registries } = index;
    const kindsIn = (registry: Registry): Kind[] =>
      entries.flatMap((entry) => (entry.registry === registry ? entry.kind : []));
    const found = [
      ...packages.flatMap(typeErrorsIn),
      ...manifestErrorsIn(index),
      ...crds.flatMap((file) => crdErrorIn(file) ?? []),
      ...projectFilesOf(project.snapshot).flatMap((file) => parseErrorOf(file, []) ?? []),
      ...registries.flatMap((registry) => registry.parseErrorsOf(kindsIn(registry))),
    ];
    for (const { file, span, message, certain } of new Map(
      found.map((parseError) => [parseError.file, parseError]),
    ).values()) {
      yield {
        file,
        span,
        severity: certain ? 'warning' : 'info',
        message: `${message}. Checks that depend on this file are skipped until it is fixed.`,
      };
    }
  }),
};
