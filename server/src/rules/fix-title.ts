// The title of a fix that is not safe ends with what else it changes, since its edit alone may look like a typo's.
import { ruleCodeOf } from '../layers/layer.js';
import type { TextEdit } from '../edit/text-edit.js';
import { titleOf, type Lack } from '../refactor/scaffold/repair.js';
import { contains, lineAround } from '../base/span.js';
import { inWords, type Fix } from './rule.js';

const PERMISSIONS = 'permissions';
const PROGRAM = 'the program';

const CHANGED_BY_LAYERS: Record<string, string> = {
  'missing-layer': 'what is served or installed',
  'missing-rbac': PERMISSIONS,
  'status-plumbing': 'how status is written',
};

export function fixTitle({ title, edits, safe }: Fix): string {
  return safe ? title : withChanges(title, edits.map(changedBy));
}

export function layersTitle(lack: Lack): string {
  return withChanges(
    titleOf(lack),
    lack.layers.flatMap((layer) => CHANGED_BY_LAYERS[ruleCodeOf(layer) ?? ''] ?? []),
  );
}

function withChanges(title: string, changed: readonly string[]): string {
  return `${title} (changes ${inWords([...new Set(changed)])})`;
}

function changedBy({ file, span, newText }: TextEdit): string {
  const { text } = file;
  if (!file.isGo) {
    const document = text.slice(Math.max(0, text.lastIndexOf('\n---', span.start)), span.start);
    return document.includes('rbac.authorization.k8s.io/') ? PERMISSIONS : 'the manifest';
  }
  const { start, end } = lineAround(text, span.start);
  const line = text.slice(start, end);
  if (line.includes('kubebuilder:rbac')) return PERMISSIONS;
  const isComment =
    file.go.comments.some((comment) => contains(comment, span)) ||
    [text.slice(span.start, span.end), newText].every((part) => /^\s*(\/\/|$)/.test(part));
  if (isComment) return 'the CRD or generated code';
  return /`\s*\w+ ?:/.test(line) ? 'how the field is encoded or validated' : PROGRAM;
}
