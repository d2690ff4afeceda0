import { PlanRefusal } from '../edit/refusal.js';
import type { Completion, Hover, LinkTo } from '../features/assistance.js';
import { fieldHover } from '../features/fields.js';
import { kindAt } from '../features/kind-at.js';
import { kindHover } from '../features/kind-hover.js';
import { resourceCompletion } from '../features/manifests/completion.js';
import { resourceHover } from '../features/manifests/hover.js';
import { markerCompletion } from '../features/markers/completion.js';
import { explainMarker, nearestTopic } from '../features/markers/explain.js';
import { markerHover } from '../features/markers/hover.js';
import { tagCompletion, tagHover } from '../features/tags/assist.js';
import { projectOf } from '../go/project.js';
import { indexOf } from '../layers/index.js';
import type { Installation } from '../workspace/installation.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { rules } from './engine.js';

/** On a marker or a tag. It does not need the index, so ask this first. */
export function quickHoverAt(snapshot: Snapshot, file: SourceFile, offset: number, linkTo: LinkTo): Hover | undefined {
  const project = projectOf(snapshot);
  return markerHover(project, file, offset, linkTo) ?? tagHover(project, file, offset, linkTo);
}

/** On a Kind, on a field or in a custom resource. */
export function kindHoverAt(snapshot: Snapshot, file: SourceFile, offset: number, linkTo: LinkTo): Hover | undefined {
  const index = indexOf(snapshot);
  const field = fieldHover(index, file, offset, linkTo);
  if (field) return field;
  const hit = kindAt(index, file, offset);
  if (hit) return { span: hit.span, markdown: kindHover(hit.entry, linkTo) };
  return file.isYaml ? resourceHover(index, file, offset, linkTo) : undefined;
}

/** It needs the index only in YAML. */
export function completionAt(snapshot: Snapshot, file: SourceFile, offset: number): Completion | undefined {
  if (file.isYaml) return resourceCompletion(indexOf(snapshot), file, offset);
  const project = projectOf(snapshot);
  return markerCompletion(project, file, offset) ?? tagCompletion(project, file, offset);
}

/** The text of a marker, or the page of a rule. */
export function explanationOf(installation: Installation, topic: string): string {
  const codes = rules.map(({ code }) => code);
  const text = codes.includes(topic) ? installation.rulePage(topic).trimEnd() : explainMarker(topic);
  if (text === undefined)
    throw new PlanRefusal(`There is no marker or rule ${topic}. The nearest is ${nearestTopic(topic, codes)}.`);
  return text;
}
