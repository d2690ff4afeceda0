import { syncers, type SyncerSite } from '../layers/syncers.js';
import { MODEL, SYNCERS } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import type { Project } from '../../../go/project.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Rule } from '../../../rules/rule.js';
import { forEachOf } from '../../../rules/units.js';
import { inCalico } from './in-calico.js';

/** A processor is in its place if it is written for the Kind, and there is a legacy model for it to build. */
function converts(registry: CalicoRegistry, { kind, file, processor }: SyncerSite): boolean {
  const { project, mentions } = registry;
  const constructor = project.resolve(file, processor?.kind === 'call' ? processor.callee : processor);
  // A constructor that cannot be found is the compiler's business, unless there is nothing that it could convert to.
  if (!constructor)
    return registry.hasLegacyKey(kind.name) || registry.filesIn(SYNCERS).some((each) => each.isGo && each.go.unclosed);
  const source = constructor.file;
  const names = [kind.name, kind.twin?.name ?? kind.name];
  const isForKind =
    new RegExp(`\\.(Kind)?(${names.join('|')})(Spec)?\\b`).test(source.text) ||
    (processor && mentions.within(file, processor).some((each) => each.kind === kind));
  const isConverted = (): boolean =>
    buildsLegacyModel(registry, source) ||
    registry.hasLegacyKey(kind.name) ||
    helpersOf(project, source).some((helper) => buildsLegacyModel(registry, helper));
  return source.go.unclosed !== undefined || (Boolean(isForKind) && isConverted());
}

function buildsLegacyModel(registry: CalicoRegistry, file: SourceFile): boolean {
  const { project } = registry;
  const model = registry.pathOf(MODEL).slice(registry.directory.length);
  const uses = [...file.text.matchAll(/\b(\w+)\.(?!(?:Resource\w*|Key|KVPair\w*|Kind\w+)\b)[A-Z]\w*[{(]/g)];
  return uses.some(([, qualifier = '']) => project.importOf(file, qualifier)?.path.endsWith(model));
}

/** The files of the functions of other packages that a processor calls. */
function helpersOf(project: Project, file: SourceFile): SourceFile[] {
  return file.go.sections
    .flatMap((section) => file.go.find('call', section))
    .flatMap(({ callee }) => project.resolve(file, callee)?.file ?? [])
    .filter(({ directory }) => directory !== file.directory);
}

export const needlessUpdateProcessor: Rule = {
  code: 'needless-update-processor',
  summary: 'A syncer has an update processor for a Kind with no legacy model to convert to.',
  check: forEachOf(
    inCalico((registry) => registry.sites(syncers)),
    function* (site) {
      const { kind, file, processor, registry } = site;
      if (!processor || processor.kind === 'literal' || converts(registry, site)) return;
      const message = `This update processor does not convert ${kind.name} to a legacy model. A Kind that uses ResourceKey passes through the syncer as it is, and a processor can only drop or distort its updates. Remove the UpdateProcessor.`;
      yield { file, span: processor, kind: kind.name, severity: 'warning', message };
    },
  ),
};
