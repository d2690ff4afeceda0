import { MarkupKind, type Connection } from 'vscode-languageserver';
import { kindAt } from '../features/kind-at.js';
import { kindHover } from '../features/kind-hover.js';
import { rangeOf } from './folder.js';
import { atCursor, indexIn } from './requests.js';
import type { Session } from './session.js';

export function serveHover(connection: Connection, { folders }: Session): void {
  connection.onHover(
    atCursor(folders, ({ folder, file, offset }) => {
      const hit = kindAt(indexIn(folder), file, offset);
      const value = hit && kindHover(hit.entry, (location) => folder.linkTo(location));
      return hit && value
        ? { contents: { kind: MarkupKind.Markdown, value }, range: rangeOf({ file, span: hit.span }) }
        : undefined;
    }),
  );
}
