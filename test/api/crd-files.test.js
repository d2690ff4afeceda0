import assert from 'node:assert/strict';
import { crdNamesIn } from '../../server/src/api/crd-files.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';

const CRD = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ovens.example.com
spec:
  group: example.com
  names:
    kind: Oven # hot
    plural:   ovens
  scope: Cluster
  versions:
  - name: v1
`;

const namesIn = (text) => crdNamesIn(SourceFile.withText('crd.yaml', text));

describe('the names of a CRD', () => {
  const variants = {
    plain: CRD,
    CRLF: CRD.replaceAll('\n', '\r\n'),
    'a quoted value': CRD.replace('Oven', '"Oven"'),
    'a value below its key': CRD.replace('Cluster', '\n    Cluster'),
    'a value of two lines': CRD.replace('  ovens\n', 'ovens\n      too\n'),
    'no scope': CRD.replace('  scope: Cluster\n', ''),
  };
  for (const [variant, text] of Object.entries(variants))
    it(`are those that the full parser reads: ${variant}`, () => {
      assert.equal(namesIn(text).names.kind.value, 'Oven');
      // Only the full parser reads a template.
      assert.deepEqual(namesIn(`#   \n${text}`).names, namesIn(`#{{ \n${text}`).names);
    });
});
