import { typeNameIn, type Call } from '../../../syntax/go/ast.js';
import type { DeclaredType } from '../../../model/package.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Layer } from '../../layer.js';
import { scanCalls } from '../functions.js';
import { LIBRARY } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

export interface StructValidator {
  readonly file: SourceFile;
  readonly call: Call;
  readonly type: DeclaredType;
}

export function structValidators(registry: CalicoRegistry): StructValidator[] {
  return scanCalls(registry, `${LIBRARY}/validator/v3`, 'registerStructValidator').flatMap(({ file, call }) =>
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
  required: 'It is optional: markers are the better place for validation.',
};
