import assert from 'node:assert/strict';
import { field, struct, widget } from '../../fixtures/cel-cases.js';
import { ACCEPTED, FLOATS, REFUSED } from '../../fixtures/unsupported-types.js';
import { findingsIn } from '../../support/analysis.js';

const makefile = (options) =>
  `CONTROLLER_TOOLS_VERSION ?= v0.18.0\nmanifests:\n\tcontroller-gen ${options} paths=./... output:crd:dir=crds\n`;

function isReported(type, Makefile, ...markers) {
  const files = { 'v1/types.go': widget(struct('Spec', field('Value', type, 'value', ...markers))), Makefile };
  return findingsIn(files).some(({ code }) => code === 'unsupported-type');
}

describe('unsupported-type', () => {
  const all = [...REFUSED, ...FLOATS, ...ACCEPTED];
  const reportedUnder = (...rest) => all.filter((type) => isReported(type, ...rest));

  it('reports interfaces, nameless structs, keys that are no strings, and floats', () => {
    assert.deepEqual(reportedUnder(makefile('crd')), [...REFUSED, ...FLOATS]);
  });

  it('leaves floats alone where they are allowed, or the options are out of sight', () => {
    assert.deepEqual(reportedUnder(makefile('crd:allowDangerousTypes=true')), REFUSED);
    assert.deepEqual(reportedUnder(makefile('$(CRD_OPTIONS)')), REFUSED);
  });

  it('says nothing of a schemaless field, or where no CRD is generated', () => {
    assert.deepEqual(reportedUnder(makefile('crd'), '+kubebuilder:validation:Schemaless'), []);
    assert.deepEqual(reportedUnder(''), []);
  });
});
