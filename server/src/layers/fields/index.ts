// A field's sites are searched for only when a request asks about that field, so no check and no edit pays for them.
import { spanAt, touches } from '../../base/span.js';
import { flatMapInSteps, type Steps } from '../../base/steps.js';
import type { Field } from '../../syntax/go/ast.js';
import { wordAround } from '../../syntax/go/words.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { Index } from '../index.js';
import type { FieldLayer, FieldSite } from './layer.js';
import { layoutsOf } from '../layout.js';
import { celRules } from './cel-rules.js';
import { customResources } from './custom-resources.js';
import { declaration, twins, validateTags } from './declarations.js';
import { applyConfigurations, generatedCode } from './generated.js';
import { fieldsDeclaredIn, kindFieldOf, typeFilesOf, type KindField } from './kind-field.js';
import { knownViolations } from './known-violations.js';
import { defaults, fieldConstraints, listKeys, printColumns, scalePaths, selectableFields } from './markers.js';

export { kindFieldOf, labelOf, type KindField, type OwnedField } from './kind-field.js';

const IN_TYPES = [
  declaration,
  twins,
  validateTags,
  celRules,
  printColumns,
  selectableFields,
  scalePaths,
  listKeys,
  fieldConstraints,
  defaults,
];
const DOWNSTREAM = [customResources, knownViolations, applyConfigurations, generatedCode];

export interface FieldLayerSites {
  readonly layer: FieldLayer;
  readonly sites: readonly FieldSite[];
}

export interface FieldHit {
  readonly field: KindField;
  /** The name that the cursor is on, or the field's own if it is in the tag. */
  readonly span: Location['span'];
  readonly site: FieldSite;
}

/** The layers in which a field has a site, among these files. */
export function* layersOfField(
  field: KindField,
  files: readonly SourceFile[] = field.index.project.snapshot.files,
): Steps<FieldLayerSites[]> {
  const searched = new Set(files);
  return yield* flatMapInSteps(layersIn(field.index), (layer) => {
    const sites = layer.sitesOf(field, files).filter(({ file }) => searched.has(file));
    return sites.length > 0 ? { layer, sites } : [];
  });
}

function layersIn({ project }: Index): FieldLayer[] {
  return [...IN_TYPES, ...layoutsOf(project.snapshot).flatMap((layout) => layout.fieldLayers ?? []), ...DOWNSTREAM];
}

/** The field of any struct whose name or tag is at the offset. */
function structFieldAt(file: SourceFile, offset: number): Field | undefined {
  const section = file.isGo ? file.go.sectionAt(offset) : undefined;
  return (section?.keyword === 'type' ? file.go.find('struct', section) : [])
    .flatMap(({ fields }) => fields)
    .find(({ name, tag }) => touches(name, offset) || (tag && touches(tag, offset)));
}

/** The field of a Kind whose name or tag is at the offset. */
export function fieldDeclaredAt(index: Index, file: SourceFile, offset: number): KindField | undefined {
  const field = structFieldAt(file, offset);
  return field && kindFieldOf(index, { file, field });
}

/** The field that has a site at the offset: its declaration, or a place in any other layer. */
export function fieldAt(index: Index, file: SourceFile, offset: number): FieldHit | undefined {
  if (file.isGo && !file.isGenerated && isInFunctionCode(file, offset)) return undefined;
  // A tag may name another field. Anywhere else in it stands for the name before it.
  for (const at of new Set([offset, structFieldAt(file, offset)?.name.start ?? offset])) {
    for (const field of candidatesAt(index, file, at)) {
      for (const layer of layersIn(index)) {
        for (const site of layer.sitesOf(field, [file]).filter((each) => each.file === file)) {
          const word = [...(site.spellings ?? []), site].find(({ span }) => touches(span, at));
          if (word) return { field, site, span: word.span };
        }
      }
    }
  }
  return undefined;
}

function isInFunctionCode({ go }: SourceFile, offset: number): boolean {
  return (
    go.sectionAt(offset)?.keyword === 'func' && go.nodeAt(offset)?.kind !== 'string' && !spanAt(go.comments, offset)
  );
}

/** The field that is declared there, then those with the word as a name, but for case and a prefix such as `With`. */
function* candidatesAt(index: Index, file: SourceFile, offset: number): Iterable<KindField> {
  const declared = fieldDeclaredAt(index, file, offset);
  if (declared) yield declared;
  const { start, end } = wordAround(file.text, { start: offset, end: offset });
  const word = file.text.slice(start, end);
  const spellings = new Set([word, word.replace(/^(With|[A-Z]+_)/, '')].map((each) => each.toLowerCase()));
  for (const home of word ? typeFilesOf(index) : []) {
    for (const field of fieldsDeclaredIn(home)) {
      const names = [field.name.name, ...(field.tag?.value.match(/(?<=:")[^",]+/g) ?? [])];
      const words = names.flatMap((name) => [name, ...name.split('-')]);
      const found =
        words.some((each) => spellings.has(each.toLowerCase())) && kindFieldOf(index, { file: home, field });
      if (found) yield found;
    }
  }
}
