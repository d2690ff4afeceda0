import { yamlDocuments } from '../../api/resource-rules.js';
import { scalarAt } from '../../syntax/yaml.js';
import type { Layer } from '../layer.js';
import type { GroupRegistry } from './group-registry.js';

export const sample: Layer<GroupRegistry> = {
  id: 'sample',
  title: 'Sample',
  own: 'file',
  find: (registry) =>
    registry.yamlWith(/(^|\/)(config\/samples|docs\/cr|artifacts\/\w+)\//, 'apiVersion:').flatMap((file) =>
      yamlDocuments(file, () => registry.packages.some(({ group }) => file.includes(`${group}/`)))
        .flatMap(({ documents }) => documents)
        .flatMap((document) => {
          const [group = '', version] = scalarAt(document, 'apiVersion')?.value.split('/') ?? [];
          const span = scalarAt(document, 'kind');
          const kind = span && registry.kindsNamedIn(file, group, span.value).find((each) => each.version === version);
          return kind ? [{ kind, file, span }] : [];
        }),
    ),
  required: 'It is optional.',
};
