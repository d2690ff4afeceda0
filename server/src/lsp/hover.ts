import type { Connection } from 'vscode-languageserver';
import { kindHoverAt, quickHoverAt, type LinkTo } from '../service/index.js';
import { rangeOf } from './folder.js';
import { markupFor, rendersMarkdown } from './markup.js';
import { atCursor, indexedSnapshot } from './requests.js';
import type { Session } from './session.js';

const pathAndLine: LinkTo = (location) => `${location.file.path}:${rangeOf(location).start.line + 1}`;

export function serveHover(connection: Connection, session: Session): void {
  connection.onHover(
    atCursor(session.folders, async ({ folder, file, offset }, _params, token) => {
      const formats = session.capabilities.textDocument?.hover?.contentFormat;
      const target: LinkTo = rendersMarkdown(formats) ? (location) => folder.linkTo(location) : pathAndLine;
      const linkTo: LinkTo = session.hoverLinks === false ? () => undefined : target;
      const hover =
        quickHoverAt(folder.workspace.snapshot, file, offset, linkTo) ??
        kindHoverAt(await indexedSnapshot(folder, token), file, offset, linkTo);
      return hover && { contents: markupFor(formats, hover.markdown), range: rangeOf({ file, span: hover.span }) };
    }),
  );
}
