import type { Marker } from '../../api/markers.js';
import type { DeclaredType } from '../../go/package.js';
import { withTypeMarker } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';

export function addingMarker(type: DeclaredType, text: string, above?: Marker): Fix | undefined {
  const { file, declaration } = type;
  const previousEnd = file.go.sections.findLast(({ end }) => end <= declaration.start)?.end;
  const comments = file.text.slice(previousEnd, declaration.start).toLowerCase();
  // It is there, but miswritten or misplaced, and the finding on that has the right fix.
  if (comments.split(/\/\/|[\s+]/).includes(text.slice(1).toLowerCase())) return undefined;
  const edit = withTypeMarker(type, text, above);
  return edit && { title: `Add ${text}`, edits: [edit] };
}
