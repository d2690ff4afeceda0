import type { Remark } from '../../layers/layer.js';
import type { CelType } from '../../api/cel/types.js';

/** On the field that declares a value, if that is in the workspace. */
export function remarksOn({ declared }: CelType, message: string): Remark[] {
  return declared ? [{ file: declared.file, span: declared.field.name, message }] : [];
}
