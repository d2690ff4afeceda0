import { clientPlural } from '../../../catalog/plurals.js';
import { hasGenclient } from '../../../api/type-markers.js';
import { contains } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { whenAbsent, type Adjustment, type Kind, type Layer, type Respelled } from '../../../layers/layer.js';
import { without } from '../exemptions.js';
import { fileDiffsIn, withFileDiff, withoutFileDiff } from '../informer-hunks.js';
import { API_MODULE, PATCHES } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { generatedInformer } from './generated.js';

/** informer-gen's own spelling, the Kind in lower case and an "s", and then its correction. */
const CORRECTION = /^-.*\bResource: "(\w+)s".*\r?\n\+.*\bResource: "([^"\n]*)"/dgm;

function patches(registry: CalicoRegistry): SourceFile[] {
  return registry.filesIn(PATCHES).filter((file) => file.includes('informers_generated') && /plural/i.test(file.path));
}

/** A hunk must match what informer-gen writes for the new name, and is needed only where that is wrong. */
function adjustHunk(kind: Kind, to: Respelled, registry: CalicoRegistry): Adjustment | undefined {
  const [site] = registry.sites(informerPatch, kind);
  const generated = `${to.name.toLowerCase()}s`;
  if (site) {
    const { file, span } = site;
    const diffs = fileDiffsIn(file);
    const diff = diffs.find((each) => contains(each, span));
    // `patch` refuses a file with no hunk in it, so the last one stays, though it then changes nothing.
    if (diff && diffs.length > 1 && generated === to.plural)
      return { edits: withoutFileDiff(file, diff), note: `${file.path} loses its hunk for the Kind` };
    const wrong = `"${kind.name.toLowerCase()}s"`;
    const start = file.text.lastIndexOf(wrong, span.start - 2);
    const edits = [{ file, span, newText: to.plural }];
    return {
      edits:
        start < 0 ? edits : [{ file, span: { start, end: start + wrong.length }, newText: `"${generated}"` }, ...edits],
    };
  }

  return addedHunk(kind, to, registry);
}

/** The hunk for a Kind whose informer will be this one's under another name. */
function addedHunk(kind: Kind, to: Respelled, registry: CalicoRegistry): Adjustment | undefined {
  const generated = `${to.name.toLowerCase()}s`;
  const [patch] = patches(registry);
  const informer = registry.sites(generatedInformer, kind)[0]?.file;
  const lines = informer?.text.split(/\r?\n/) ?? [];
  const at = lines.findIndex((line) => /\bResource: "/.test(line));
  if (!patch || !informer || at < 2 || generated === to.plural) return undefined;
  const corrected = (plural: string): string => lines[at]?.replace(/(?<=\bResource: ")[^"]*/, plural) ?? '';
  const context = (from: number): string[] =>
    lines.slice(from, from + 2).map((line) => ` ${line.replaceAll(kind.name, to.name)}`);
  const hunk = [...context(at - 2), `-${corrected(generated)}`, `+${corrected(to.plural)}`, ...context(at + 1)];
  const path = to.pathAfter(informer.path).replace(/^(.*\/)?(?=pkg\/client\/)/, API_MODULE);
  return { edits: withFileDiff(patch, path, at - 1, hunk), note: `${patch.path} gains a hunk for the Kind` };
}

function takesNamespace(informer: SourceFile): boolean {
  return informer.includes('namespace string');
}

export const informerPatch: Layer<CalicoRegistry> = {
  id: 'informer-plural-patch',
  title: 'Informer plural patch',
  directory: PATCHES,
  keyedByPlural: true,
  find: (registry) =>
    registry.filesIn(PATCHES).flatMap((file) =>
      [...file.text.matchAll(CORRECTION)].flatMap((match) => {
        const [, lowerCased, value = ''] = match;
        const kind =
          registry.kinds.find(({ name }) => name.toLowerCase() === lowerCased) ?? registry.kindWithPlural(value);
        const [start = 0, end = 0] = match.indices?.[2] ?? [];
        const span = { start, end };
        return kind ? [{ kind, file, span, spellings: [{ form: 'plural', file, span, value, of: kind.name }] }] : [];
      }),
    ),
  renamed: adjustHunk,
  precedesGenerators: true,
  scaffold(writer) {
    const { registry, kind, shape } = writer;
    if (!hasGenclient(kind.type) || !registry.getsClient(kind)) return;
    const alike = registry
      .sites(generatedInformer)
      .filter((site) => takesNamespace(site.file) === (shape.scope === 'Namespaced'));
    const model = registry.sites(generatedInformer, kind)[0] ?? alike[0];
    const pathAfter = (path: string): string => path.replace(/[^/]*$/, `${kind.name.toLowerCase()}.go`);
    for (const edit of (model && addedHunk(model.kind, { ...shape, pathAfter }, registry)?.edits) ?? [])
      writer.replace(edit, edit.newText);
  },
  required: {
    severity: 'warning',
    exemptions: [
      ({ name }) =>
        clientPlural(name) === `${name}s` ? 'Its plural just adds an "s", which the generator gets right.' : undefined,
      without(() => generatedInformer),
    ],
    home: (_kind, registry) => patches(registry).map((file) => ({ file, span: { start: 0, end: 0 } }))[0],
    gap: whenAbsent((kind, registry) => ({
      problem: 'has no hunk in the informer plural patch',
      effect: `its informer is labelled "${kind.name.toLowerCase()}s" in metrics after the next generation`,
      remedy: `Add a hunk that corrects it to "${registry.pluralOf(kind)}".`,
    })),
  },
};
