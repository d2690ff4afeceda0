import type { FieldLayer } from './layer.js';
import { capturesIn, siteAt } from './sites.js';

const PREFIX = 'API rule violation: ';

/** The lines of openapi-gen's report that a repository keeps as exceptions. They name a field by its Go name. */
export const knownViolations: FieldLayer = {
  id: 'known-violation',
  title: 'Known API rule violations',
  sitesOf: ({ all, index: { project } }, files) =>
    files
      .filter((file) => !file.isGo && !file.isYaml && file.includes(PREFIX))
      .flatMap((list) =>
        all.flatMap(({ file, owner, name }) => {
          const subject = `,${project.importPathOf(file)},${owner.declaration.name.name},`.replace(/\W/g, '\\$&');
          const entry = new RegExp(String.raw`^${PREFIX}\w+${subject}(${name})\r?$`, 'dgm');
          const spans = capturesIn(list, { start: 0, end: list.text.length }, entry);
          return spans.map((span) => siteAt('goName', list, span));
        }),
      ),
};
