import type { Span } from '../../../base/span.js';
import { memberOf, type Member } from '../../../go/members.js';
import type { Type } from '../../../go/resolved.js';
import { Types } from '../../../go/types.js';
import type { FieldLayer } from '../../../layers/fields/layer.js';
import { siteAt } from '../../../layers/fields/sites.js';
import { isWithin } from '../../../workspace/source-file.js';
import { calicoctl } from '../layers/calicoctl.js';
import { CALICOCTL } from '../paths.js';
import { calicoRegistriesOf } from './registries.js';

/** One name of a path in a template. Its span counts from the start of the template. */
export interface TemplateStep extends Span {
  /** The path up to and including it. */
  readonly path: string;
  /** Undefined if it does not exist. */
  readonly member: Member | undefined;
}

/**
 * The names that a template reads from the resource, as far as they can be followed. `range` and `with` move the dot, so
 * they end the search.
 */
export function* stepsInTemplate(root: Type, template: string): Iterable<TemplateStep> {
  for (const { 1: written = '', index } of template.matchAll(/\{\{(.*?)\}\}/gs)) {
    const action = written.replace(/"(?:\\.|[^"\\])*"|`[^`]*`/g, (string) => ' '.repeat(string.length));
    for (const { 0: path, index: at } of action.matchAll(/(?<![\w)$.])(?:\.[A-Za-z_]\w*)+/g)) {
      let type = root;
      for (const { 0: name, index: offset } of path.matchAll(/\w+/g)) {
        const member = memberOf(type, name);
        if (member?.kind === 'unknown') break;
        const start = index + '{{'.length + at + offset;
        yield { start, end: start + name.length, path: path.slice(0, offset + name.length), member };
        if (member?.kind !== 'field') break;
        type = member.type;
      }
    }
    if (/^-?\s*(range|with)\b/.test(action)) return;
  }
}

export const calicoctlColumns: FieldLayer = {
  id: 'calicoctl-column',
  title: 'calicoctl columns',
  sitesOf: (field, files) =>
    calicoRegistriesOf(field)
      .filter((registry) =>
        files.some((file) => isWithin(registry.pathOf(CALICOCTL), file.path) && file.includes(`.${field.name}`)),
      )
      .flatMap((registry) =>
        registry.sites(calicoctl).flatMap(({ kind, file, call }) => {
          const templates = call.args[6];
          if (templates?.kind !== 'composite' || !field.roots.includes(kind.type)) return [];
          return templates.elements.flatMap(({ value }) => {
            const at = registry.project.stringOf(file, value);
            if (!at) return [];
            // The source keeps the offsets. An escaped quote turns into a quote and a space.
            const source = at.file.text.slice(at.span.start, at.span.end).replaceAll('\\"', '" ');
            return [...stepsInTemplate(new Types(registry.project).named(kind.type), source)]
              .filter(({ member }) => member?.kind === 'field' && field.has(member.declaration))
              .map(({ start, end }) =>
                siteAt('goName', at.file, { start: at.span.start + start, end: at.span.start + end }),
              );
          });
        }),
      ),
};
