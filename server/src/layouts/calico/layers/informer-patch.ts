import { clientPlural } from '../../../catalog/plurals.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { whenAbsent, type Layer } from '../../layer.js';
import { without } from '../excuses.js';
import type { CalicoRegistry } from '../registry.js';
import { generatedInformer } from './generated.js';

/** informer-gen's own spelling, the Kind in lower case and an "s", and then its correction. */
const CORRECTION = /^-.*\bResource: "(\w+)s".*\r?\n\+.*\bResource: "([^"\n]*)"/dgm;

function patches(registry: CalicoRegistry): SourceFile[] {
  return registry
    .filesIn('api/patches')
    .filter((file) => file.includes('informers_generated') && /plural/i.test(file.path));
}

export const informerPatch: Layer<CalicoRegistry> = {
  id: 'informer-plural-patch',
  title: 'Informer plural patch',
  directory: 'api/patches',
  keyedByPlural: true,
  find: (registry) =>
    registry.filesIn('api/patches').flatMap((file) =>
      [...file.text.matchAll(CORRECTION)].flatMap((match) => {
        const [, lowerCased, value = ''] = match;
        const kind =
          registry.kinds.find(({ name }) => name.toLowerCase() === lowerCased) ?? registry.kindWithPlural(value);
        const [start = 0, end = 0] = match.indices?.[2] ?? [];
        const span = { start, end };
        return kind ? [{ kind, file, span, plurals: [{ file, span, value, of: kind.name }] }] : [];
      }),
    ),
  required: {
    severity: 'warning',
    excuses: [
      ({ name }) => (clientPlural(name) === `${name}s` ? 'Its plural is its name and an "s".' : undefined),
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
