import type { Marker } from '../../model/markers.js';
import type { DeclaredType } from '../../model/package.js';
import { withTypeMarker } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';

export function addingMarker(type: DeclaredType, text: string, above?: Marker): Fix | undefined {
  const edit = withTypeMarker(type, text, above);
  return edit && { title: `Add ${text}`, edits: [edit] };
}
