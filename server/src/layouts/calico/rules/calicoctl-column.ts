import { memberOf } from '../../../go/members.js';
import type { Type } from '../../../go/resolved.js';
import { calicoctl } from '../layers/calicoctl.js';
import { Types } from '../../../go/types.js';
import type { Rule } from '../../../rules/rule.js';
import { forEachOf } from '../../../rules/units.js';
import { inCalico } from './in-calico.js';

/** The field paths that a template reads from the resource. `range` and `with` move the dot, so they end the search. */
function pathsIn(template: string): string[][] {
  const actions = [...template.matchAll(/\{\{(.*?)\}\}/gs)].map(([, action = '']) =>
    action.replace(/"(?:\\.|[^"\\])*"|`[^`]*`/g, '""'),
  );
  const moved = actions.findIndex((action) => /^-?\s*(range|with)\b/.test(action));
  return actions
    .slice(0, moved < 0 ? undefined : moved + 1)
    .flatMap((action) => action.match(/(?<![\w)$.])(?:\.[A-Za-z_]\w*)+/g) ?? [])
    .map((path) => path.slice(1).split('.'));
}

/** The path up to and including its first name that does not exist. */
function brokenPrefix(root: Type, path: readonly string[]): string | undefined {
  let type = root;
  for (const [index, name] of path.entries()) {
    const member = memberOf(type, name);
    if (!member) return `.${path.slice(0, index + 1).join('.')}`;
    if (member.kind !== 'field') return undefined;
    type = member.type;
  }
  return undefined;
}

export const calicoctlColumn: Rule = {
  code: 'calicoctl-column',
  summary: 'A calicoctl column reads a field that does not exist, or has no template.',
  check: forEachOf(
    inCalico((registry) => registry.sites(calicoctl)),
    function* ({ kind, file, call }, { project }) {
      const [, , , , narrow, wide, templates] = call.args;
      if (templates?.kind !== 'composite' || kind.type.package.files.some((each) => each.go.unclosed)) return;
      const at = { file, kind: kind.name, severity: 'warning' as const };
      const columns = templates.elements.map(({ key, value }) => ({
        heading: project.stringOf(file, key)?.value,
        template: value,
      }));
      for (const { heading, template } of columns) {
        const paths = pathsIn(project.stringOf(file, template)?.value ?? '');
        const broken = paths.map((path) => brokenPrefix(new Types(project).named(kind.type), path)).find(Boolean);
        if (!broken) continue;
        yield {
          ...at,
          span: template,
          message: `The ${heading} column reads ${broken}, which ${kind.name} does not have, so calicoctl fails to print it. Name an existing field.`,
        };
      }
      for (const span of [narrow, wide].flatMap((list) => (list ? file.go.find('string', list) : []))) {
        if (columns.some(({ heading }) => heading === undefined || heading === span.value)) continue;
        yield {
          ...at,
          span,
          message: `The ${span.value} column of ${kind.name} has no template, so calicoctl fails to print the table. Add it to the map of headings.`,
        };
      }
    },
  ),
};
