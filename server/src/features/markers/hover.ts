import type { Project } from '../../go/project.js';
import { spanOf } from '../../syntax/markers/source.js';
import { touches } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { meaningOf, type Hover, type LinkTo } from '../assistance.js';
import { paragraphs } from '../markdown.js';
import { markerLineAt } from './at.js';
import { describeArgument, describeMarker, describeValue } from './describe.js';
import { readingOf } from './reading.js';
import { slotAt, type Slot } from './slot.js';
import { Surroundings } from './surroundings.js';
import { valueChoices } from './values.js';

/** A sentence that only starts like a marker: "+optional fields may be left out". */
const PROSE = /^\+\w+,? [a-z]/;

export function markerHover(project: Project, file: SourceFile, offset: number, linkTo: LinkTo): Hover | undefined {
  const line = markerLineAt(file, offset);
  const slot = line && (slotAt(line.source, offset) ?? slotAt(line.source, line.source.offset));
  if (!line || !slot?.definition) return undefined;
  const surroundings = new Surroundings(project, file, line);
  const { marker, version } = surroundings;
  if (marker?.resembles && PROSE.test(marker.text)) return undefined;
  let here = marker?.definition === slot.definition ? readingOf(marker, surroundings, linkTo) : undefined;
  if (marker?.resembles) here = '**No generator recognises this spelling.**';
  const { span, markdown: focus } = focusOf(slot, surroundings, offset, linkTo);
  return {
    span: touches(span, offset) && span.start < span.end ? span : spanOf(line.source),
    markdown: describeMarker(slot.definition, { focus, here, controllerGen: version }),
  };
}

function focusOf(slot: Slot, surroundings: Surroundings, offset: number, linkTo: LinkTo): Hover {
  const span = spanOf(slot.word);
  if (slot.kind === 'name') return { span: { ...span, start: span.start - 1 }, markdown: '' };
  const argument = slot.argument ? describeArgument(slot.definition, slot.argument) : '';
  if (slot.kind === 'argument') return { span, markdown: argument };
  // Groups and resources come from the index, which a hover does not wait for.
  const needsIndex = slot.takes.holds === 'api-group' || slot.takes.holds === 'resource';
  const choices = needsIndex ? undefined : valueChoices(slot, surroundings, offset);
  const meaning = choices && meaningOf(choices, linkTo);
  return {
    span: meaning ? spanOf(choices.word) : span,
    markdown: paragraphs(meaning, argument || describeValue(slot.takes)),
  };
}
