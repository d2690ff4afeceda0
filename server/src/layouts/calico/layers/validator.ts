import type { DeclaredType } from '../../../go/package.js';
import { typeNameIn, type Call } from '../../../syntax/go/ast.js';
import { lineAround } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Layer } from '../../../layers/layer.js';
import { entryOf, giveUp } from '../../../layers/writer.js';
import { scanCalls } from '../functions.js';
import { VALIDATOR } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

export interface StructValidator {
  readonly file: SourceFile;
  readonly call: Call;
  readonly type: DeclaredType;
}

export function structValidators(registry: CalicoRegistry): StructValidator[] {
  return scanCalls(registry, VALIDATOR, 'registerStructValidator').flatMap(({ file, call }) =>
    call.args.slice(2).flatMap((argument) => {
      const name = typeNameIn(argument);
      const type = name && registry.project.packageNamedBy(file, name)?.type(name.name);
      return type ? [{ file, call, type }] : [];
    }),
  );
}

export const validator: Layer<CalicoRegistry> = {
  id: 'validator',
  title: 'Go validator',
  step: 10,
  find: (registry) =>
    structValidators(registry).flatMap(({ file, call, type }) => {
      const kind = registry.mentions.of(type.file, type.declaration.name)?.kind;
      return kind ? [{ kind, file, span: call.callee, extent: call }] : [];
    }),
  offer: { name: 'validator', gives: 'an empty Go validator of its Spec, for what markers cannot say' },
  scaffold(writer) {
    const ofSpecs = writer.others
      .map(entryOf)
      .filter(({ kind, file, span }) => file.text.slice(span.start, span.end).includes(` validate${kind.name}Spec, `));
    const { file, kind } = writer.plainest(ofSpecs);
    const model = file.go.declared(`validate${kind.name}Spec`) ?? giveUp('no Kind has a validator of its Spec');
    const head = writer.copy(
      { kind, file, span: { start: model.start, end: lineAround(file.text, model.start).end }, others: [] },
      file,
    );
    writer.addEntry(ofSpecs);
    const body =
      '\t// This does not run for objects that are written straight to the v3 CRD. Prefer markers where they will do.';
    writer.addBelow({ file, span: file.go.sections.at(-1) ?? model }, `\n${head.trimEnd()}\n${body}\n}`);
  },
  required: 'It is optional: markers are the better place for validation.',
};
