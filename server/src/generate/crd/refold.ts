// A rename replaces words in a CRD, after which its generator would fold the lines elsewhere.
import { isDeepStrictEqual } from 'node:util';
import { withLineFeeds } from '../../base/line-endings.js';
import { awaited, type Steps } from '../../base/steps.js';
import { ChangeSet } from '../../edit/change-set.js';
import { projectOf } from '../../go/project.js';
import { readYamlDocument } from '../../syntax/block-yaml.js';
import { documentSpans } from '../../syntax/yaml.js';
import { pathAfter } from '../../workspace/moves.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { editYaml } from '../yaml-edit.js';
import { contentOf, following } from './bundles.js';
import { documentsIn } from './copies.js';
import { writerLike } from './render.js';
import { crdTargetsOf, isTemplate, whyUndescribed, type CrdTarget } from './targets.js';

/** Of the snapshot `after` the changes. */
export function* refoldedCrds(after: Snapshot, changes: ChangeSet): Steps<ChangeSet> {
  const result = new ChangeSet();
  // Most copies are word for word.
  const done = new Map<string, string>();
  for (const old of changes.byFile.keys()) {
    const file = old.isYaml && after.file(pathAfter(changes.moves, old.path));
    if (!file || !file.includes('openAPIV3Schema')) continue;
    const [oldSpans, spans] = [documentSpans(old.text), documentSpans(file.text)];
    for (const [name, [{ span }]] of spans.length === oldSpans.length ? documentsIn(file.text) : []) {
      const oldSpan = oldSpans[spans.findLastIndex(({ start }) => start === span.start)];
      const [earlier, text] = [old.text.slice(oldSpan?.start, oldSpan?.end), file.text.slice(span.start, span.end)];
      if (earlier === text || isTemplate(text)) continue;
      const target = crdTargetsOf(projectOf(after)).find(({ kind, group }) => `${kind}.${group}` === name);
      if (!target || whyUndescribed(target)) continue;
      const content = contentOf(text);
      const folded = done.get(content) ?? (yield* awaited(refolded(target, contentOf(earlier), content)));
      done.set(content, folded);
      const newText = folded === content ? undefined : following(withLineFeeds(text), content)?.(folded);
      if (newText)
        result.edit([{ file, span, newText: text.includes('\r\n') ? newText.replaceAll('\n', '\r\n') : newText }]);
    }
  }
  return result;
}

/** Makes the change anew in the earlier text, as the generator would write it. */
async function refolded(target: CrdTarget, earlier: string, text: string): Promise<string> {
  const [before, wanted] = [readYamlDocument(`${earlier}\n`), readYamlDocument(`${text}\n`)];
  const stringsIn = (json: unknown): string[] => JSON.stringify(json ?? null).match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  const known = new Set(stringsIn(before));
  const mayFold = stringsIn(wanted).some((each) => !known.has(each) && each.includes(' ') && !each.includes('\\n'));
  if (!mayFold || wanted === undefined) return text;
  const edited = await editYaml(`${earlier}\n`, `${earlier}\n`, wanted, writerLike(target, earlier));
  // Comments are not among the values, so those that the rename changed would be lost.
  const commentsIn = (yaml: string): string => yaml.match(/^ *#.*/gm)?.join() ?? '';
  const isSame =
    edited && isDeepStrictEqual(readYamlDocument(edited), wanted) && commentsIn(edited) === commentsIn(text);
  return isSame ? edited.trimEnd() : text;
}
