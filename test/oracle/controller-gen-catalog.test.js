import assert from 'node:assert/strict';
import { shapeAt, whyIgnored } from '../../server/src/catalog/availability.js';
import { allMarkers } from '../../server/src/catalog/index.js';
import { installControllerGen, run } from './support/go.js';
import { CONTROLLER_GEN_VERSIONS } from './support/versions.js';

/** Newer releases of applyconfiguration load all of crd's markers, so it is not listed alone. */
const RUNS = [['crd'], ['object'], ['rbac'], ['webhook'], ['crd', 'applyconfiguration']];

/** The listing has no word for a fractional number, and shows `+default` by the Go struct that holds its JSON. */
const LISTED_TYPES = { integer: 'int', boolean: 'bool', number: '', 'string-list': '[]string', 'any-list': '[]any' };

function signature(name, target, fields) {
  const described = fields.map((field) => `${field.name}${field.optional ? '?' : ''}: ${field.type}`);
  return `${name} on ${target} (${described.sort().join(', ')})`;
}

function realSignatures(controllerGen, generators) {
  const options = generators.map((generator) => (generator === 'rbac' ? 'rbac:roleName=any' : generator));
  const listing = JSON.parse(run(controllerGen, [...options, '-wwww']));
  const typeOf = (field) => (field.type === 'slice' ? `[]${field.itemType.type}` : field.type);
  return listing
    .flatMap((category) => category.markers)
    .map(({ name, target, fields }) =>
      signature(
        name,
        target,
        (fields ?? []).map((field) => ({ ...field, type: typeOf(field) })),
      ),
    );
}

function listedField({ name = '', type, optional }) {
  return type === 'json' ? { name: 'value', type: 'any' } : { name, optional, type: LISTED_TYPES[type] ?? type };
}

function ourSignatures(version, generators) {
  return allMarkers
    .filter((definition) => definition.generators.some((generator) => generators.includes(generator)))
    .flatMap((definition) => {
      const { value, named } = shapeAt(definition, version);
      const fields = [...(value ? [value] : []), ...named.filter(({ absentUntil }) => !absentUntil)].map(listedField);
      const targets = definition.targets.filter((target) => !whyIgnored(definition, target, version));
      if (definition.refusedOn && targets.length > 0) targets.push(definition.refusedOn);
      return targets.map((target) => signature(definition.name, target, fields));
    });
}

for (const version of CONTROLLER_GEN_VERSIONS) {
  describe(`the catalogue, against the listing of controller-gen ${version}`, () => {
    for (const generators of RUNS) {
      it(`has the names, targets and arguments of ${generators.join(' and ')}`, () => {
        const real = realSignatures(installControllerGen(version), generators);
        assert.deepEqual(ourSignatures(version, generators).sort(), real.sort());
      });
    }
  });
}
