import type { Connection } from 'vscode-languageserver';
import type { Hover, LinkTo } from '../features/assistance.js';
import { fieldHover } from '../features/crds.js';
import { kindAt } from '../features/kind-at.js';
import { kindHover } from '../features/kind-hover.js';
import { resourceHover } from '../features/manifests/hover.js';
import { markerHover } from '../features/markers/hover.js';
import { tagHover } from '../features/tags/assist.js';
import type { Index } from '../layouts/index.js';
import { rangeOf } from './folder.js';
import { markupFor, rendersMarkdown } from './markup.js';
import { atCursor, awaitIndex, projectIn, type Cursor } from './requests.js';
import type { Session } from './session.js';

const pathAndLine: LinkTo = (location) => `${location.file.path}:${rangeOf(location).start.line + 1}`;

/** The hovers that need the index. */
function hoverOnKind(index: Index, { file, offset }: Cursor, linkTo: LinkTo): Hover | undefined {
  const hit = kindAt(index, file, offset);
  if (hit) return { span: hit.span, markdown: kindHover(hit.entry, linkTo) };
  return file.isYaml ? resourceHover(index, file, offset, linkTo) : undefined;
}

export function serveHover(connection: Connection, session: Session): void {
  connection.onHover(
    atCursor(session.folders, async (cursor, _params, token) => {
      const { folder, file, offset } = cursor;
      const formats = session.capabilities.textDocument?.hover?.contentFormat;
      const target: LinkTo = rendersMarkdown(formats) ? (location) => folder.linkTo(location) : pathAndLine;
      const linkTo: LinkTo = session.hoverLinks === false ? () => undefined : target;
      const project = projectIn(folder);
      const hover =
        markerHover(project, file, offset, linkTo) ??
        tagHover(project, file, offset, linkTo) ??
        fieldHover(project, file, offset) ??
        hoverOnKind(await awaitIndex(folder, token), cursor, linkTo);
      return hover && { contents: markupFor(formats, hover.markdown), range: rangeOf({ file, span: hover.span }) };
    }),
  );
}
