import { fieldsOf } from '../../api/kind-types.js';
import { nameLocation } from '../../go/package.js';
import { nameOf } from '../../syntax/go/ast.js';
import type { Gap, Kind, Layer, Remark } from '../layer.js';

export function missingList({ name }: Kind): Gap {
  return {
    problem: 'has no List type',
    effect: 'it cannot be listed or watched',
    remedy: `Declare ${name}List with TypeMeta, ListMeta and Items.`,
  };
}

export const listType: Layer = {
  id: 'list-type',
  title: 'List type',
  readsTypes: true,
  step: 1,
  find: (registry) =>
    registry.kinds.flatMap((kind) => {
      const { list } = kind.type;
      if (!list) return [];
      const slips = fieldsOf(list.declaration).flatMap(({ name, type }): Remark[] => {
        const item = name.name === 'Items' && type.kind === 'slice' ? nameOf(type.element) : undefined;
        const other = item !== kind.name && registry.kinds.some((each) => each.name === item);
        return other ? [{ file: list.file, span: type, message: `holds items of ${item}` }] : [];
      });
      return [{ ...nameLocation(list), kind, slips }];
    }),
  scaffold: (writer) => writer.addList(),
  required: 'Only a Kind that is listed or watched needs one.',
};
