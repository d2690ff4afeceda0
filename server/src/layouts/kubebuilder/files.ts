import { posix } from 'node:path';
import { yamlDocuments } from '../../api/resource-rules.js';
import { crdFile } from '../../layers/common/crd-file.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import type { Site } from '../../layers/layer.js';
import { type Kind } from '../../layers/layer.js';
import { noteParseError, yamlParseError } from '../../layers/parse-errors.js';
import { type YamlNode } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';

export function documentsIn(registry: GroupRegistry, file: SourceFile): YamlNode[] {
  return yamlDocuments(file, () => true).flatMap(({ documents, error }) => {
    noteParseError(yamlParseError(file, error));
    return documents;
  });
}

/** The kustomization one directory above the Kind's CRD, if it takes CRDs file by file. */
export function kustomizationOf(kind: Kind, registry: GroupRegistry): { file: SourceFile; entry: string } | undefined {
  for (const { file: crd } of registry.sites(crdFile, kind)) {
    const path = posix.join(crd.directory, '../kustomization.yaml');
    const file = crd.directory.endsWith('/crd/bases') ? registry.project.snapshot.file(path) : undefined;
    if (file && /^\s*- (\.\/)?bases\/\S+\.yaml|scaffold:crdkustomizeresource/m.test(file.text))
      return { file, entry: `bases/${posix.basename(crd.path)}` };
  }
  return undefined;
}

export function mainOf(registry: GroupRegistry): Site['file'] | undefined {
  const files = ['cmd/main.go', 'main.go', 'cmd/manager/main.go'].flatMap((path) => registry.filesIn(path));
  return files.find((file) => file.includes('NewManager(') || file.includes('manager.New('));
}
