import { stepsInTemplate } from '../fields/columns.js';
import { calicoctl } from '../layers/calicoctl.js';
import { Types } from '../../../go/types.js';
import type { Rule } from '../../../rules/rule.js';
import { forEachOf } from '../../../rules/units.js';
import { inCalico } from './in-calico.js';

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
        const steps = stepsInTemplate(
          new Types(project).named(kind.type),
          project.stringOf(file, template)?.value ?? '',
        );
        const broken = [...steps].find(({ member }) => !member)?.path;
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
