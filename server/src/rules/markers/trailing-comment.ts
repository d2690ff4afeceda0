import { isControllerGen } from '../../catalog/availability.js';
import type { Marker } from '../../api/markers.js';
import { isPlainGroup, linesAbove } from '../../refactor/comment-edits.js';
import type { Span } from '../../base/span.js';
import { isRead, markerRule, rewriting } from './marker-rule.js';

interface TrailingText extends Span {
  readonly effect: 'dropped' | 'joined' | 'fatal';
}

const COMMENT = /\s+(?:\/\/|\/\*|#(?=\s))/;

/** Text after a marker that its author meant as a comment, from the space before it, and what it does to the marker. */
export function trailingTextOf(marker: Marker): TrailingText | undefined {
  const from = (offset: number, pattern: RegExp, effect: TrailingText['effect']): TrailingText | undefined => {
    const index = pattern.exec(marker.text.slice(offset - marker.start))?.index;
    return index === undefined ? undefined : { start: offset + index, end: marker.end, effect };
  };
  const { definition, resembles, errors } = marker;
  if (!definition) {
    if (resembles?.arguments.kind !== 'flag') return undefined;
    // Words after a name with no prefix are likelier a sentence about the marker.
    const pattern = resembles.name.includes(':') || errors.length > 0 ? /^\s+/ : /^\s*(?:\/[/*]|[#(]|- )/;
    return from(marker.start + 1 + resembles.name.length, pattern, errors.length > 0 ? 'fatal' : 'dropped');
  }
  // An ignore marker may give its reason.
  if (!isRead(marker) || definition.grammar === 'calico-lsp') return undefined;
  const error = errors.find(({ reason }) => reason === 'trailing-comment');
  if (error)
    return from(marker.start + marker.text.slice(0, error.start - marker.start).trimEnd().length, /^/, 'fatal');
  const value = marker.written.at(-1)?.value ?? marker.value;
  const last = value?.type === 'list' ? value.items.at(-1) : value;
  const isBare = last?.type === 'string' && last.quoting === 'bare' && COMMENT.test(last.raw);
  return isBare && errors.length === 0 ? from(last.start, COMMENT, 'joined') : undefined;
}

export const trailingComment = markerRule(
  'trailing-comment',
  'A marker has a comment after it on its line.',
  (marker, markers) => {
    const trailing = trailingTextOf(marker);
    const { attachment } = marker;
    if (!trailing || !(attachment.controllerGen ?? attachment.gengo)) return undefined;
    const { file } = markers;
    const generators = (marker.definition ?? marker.resembles)?.generators ?? [];
    const generator = generators.some(isControllerGen) ? 'controller-gen' : generators[0];
    const outcome = {
      dropped: 'generators ignore the whole marker',
      joined: 'this text becomes part of the value',
      fatal: `${generator} stops with an error`,
    }[trailing.effect];

    const text = file.text.slice(trailing.start, trailing.end).trimStart();
    const words = /^(?:\/\/|#)\s*([\p{L}(][^`']*)$/u.exec(text)?.[1] ?? /^\(.*\)$/.exec(text)?.[0];
    const removal = rewriting(marker, markers, 'Move the comment to the line above', { ...trailing, text: '' });
    const canMove = removal && words && isPlainGroup(file, attachment.group);
    return {
      span: { start: trailing.end - text.length, end: trailing.end },
      severity: trailing.effect === 'fatal' ? 'error' : 'warning',
      message: `A marker runs to the end of its line, so ${outcome}. Move the comment to a line of its own.`,
      fix: canMove
        ? { ...removal, edits: [linesAbove(file, marker.start, [`// ${words}`]), ...removal.edits] }
        : undefined,
    };
  },
);
