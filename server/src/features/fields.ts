import { groupBy } from '../base/group-by.js';
import { touches } from '../base/span.js';
import { finished } from '../base/steps.js';
import {
  fieldAt,
  fieldDeclaredAt,
  layersOfField,
  type FieldLayerSites,
  type KindField,
} from '../layers/fields/index.js';
import type { FieldSite } from '../layers/fields/layer.js';
import type { Index } from '../layers/index.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { Hover, LinkTo } from './assistance.js';
import { crdCounterpartsAt, schemaHover } from './crds.js';
import { bullets, code, escaped, link, paragraphs } from './markdown.js';

const MAX_LINKS = 6;

/** The layers that have something for a field, with its properties in the committed CRDs. */
export function fieldLayersOf(field: KindField): FieldLayerSites[] {
  const { project } = field.index;
  const properties = field.all.flatMap(({ file, field: { name } }) => crdCounterpartsAt(project, file, name.start));
  const crds = { id: 'crd', title: 'CRDs', isGenerated: true, sitesOf: () => properties };
  return [...finished(layersOfField(field)), ...(properties.length > 0 ? [{ layer: crds, sites: properties }] : [])];
}

/** On a field's name: its schema, then its layers. */
export function fieldHover(index: Index, file: SourceFile, offset: number, linkTo: LinkTo): Hover | undefined {
  const schema = schemaHover(index.project, file, offset);
  const field = fieldDeclaredAt(index, file, offset);
  if (!field || !touches(field.field.name, offset)) return schema;
  const markdown = paragraphs(schema?.markdown, fieldLayerList(field, linkTo));
  return markdown ? { span: field.field.name, markdown } : undefined;
}

/** A line for each layer but the declaration, with a link to each of its first files. */
function fieldLayerList(field: KindField, linkTo: LinkTo): string {
  const linesOf = ({ layer, sites }: FieldLayerSites): string => {
    const files = [...groupBy(sites, ({ file }) => file).values()];
    const linked = files.slice(0, MAX_LINKS).map(([site, ...more]) => {
      const name = site.file.path.slice(site.file.path.lastIndexOf('/') + 1);
      return link(name, linkTo(site)) + (more.length > 0 ? ` (${more.length + 1})` : '') + factsOf(site);
    });
    const rest = files.length > MAX_LINKS ? ` and ${files.length - MAX_LINKS} more` : '';
    return `**${escaped(layer.title)}**: ${linked.join(' · ')}${rest}`;
  };
  return bullets(fieldLayersOf(field).slice(1).map(linesOf));
}

function factsOf({ facts = {} }: FieldSite): string {
  return Object.entries(facts)
    .map(([label, value]) => `, ${label} ${code(value)}`)
    .join('');
}

/** From a field's name or tag to its other sites, and from any of them back. With `all`, to the rest from any. */
export function fieldCounterpartsAt(index: Index, file: SourceFile, offset: number, all = false): Location[] {
  const hit = fieldAt(index, file, offset);
  if (!hit) return [];
  const { field } = hit;
  const isDeclaration = hit.site.span === field.field.name;
  if (!isDeclaration && !all) return [{ file: field.file, span: field.field.name }];
  return fieldLayersOf(field)
    .flatMap(({ sites }) => sites)
    .filter((site) => site.file !== hit.site.file || site.span.start !== hit.site.span.start);
}
