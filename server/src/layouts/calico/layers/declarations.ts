import { nameLocation, type Declared } from '../../../go/package.js';
import { fieldValue, nameOf } from '../../../syntax/go/ast.js';
import { listType, missingList } from '../../../layers/common/list-type.js';
import {
  whenAbsent,
  type Gap,
  type Kind,
  type Layer,
  type Remark,
  type Requirement,
  type Site,
} from '../../../layers/layer.js';
import { roleSlips, slipsAmong } from '../../../layers/mentions.js';
import { internalOnly, storageOnly } from '../exemptions.js';
import type { CalicoRegistry } from '../registry.js';
import { writeConstants, writeConstructor } from '../scaffold/declarations.js';
import { markerSpellingsOf } from '../../../layers/common/api-type.js';

/** A declaration that belongs in the file of the Kind's type. */
function besideType(severity: 'error' | 'warning', absent: (kind: Kind) => Gap): Requirement<CalicoRegistry, Site> {
  return {
    severity,
    exemptions: [internalOnly, storageOnly],
    home: (kind) => nameLocation(kind.type),
    gap: whenAbsent(absent),
  };
}

function declaredFor(registry: CalicoRegistry, nameOf: (kind: Kind) => string): { kind: Kind; declared: Declared }[] {
  return registry.kinds.flatMap((kind) => {
    const declared = kind.type.package.declared(nameOf(kind));
    return declared ? [{ kind, declared }] : [];
  });
}

function constantSites(registry: CalicoRegistry, suffix: string): Site[] {
  return declaredFor(registry, ({ name }) => `Kind${name}${suffix}`).map(({ kind, declared }) => {
    return { ...nameLocation(declared), kind, extent: declared.declaration };
  });
}

function constructorSites(registry: CalicoRegistry, suffix: '' | 'List'): Site[] {
  return declaredFor(registry, ({ name }) => `New${name}${suffix}`).map(({ kind, declared }) => {
    const { file, declaration } = declared;
    const typeMeta = file.go.find('composite', declaration).find((literal) => nameOf(literal.type) === 'TypeMeta');
    const stated = registry.mentions.of(file, typeMeta && fieldValue(typeMeta, 'Kind'));
    const slips: Remark[] = [
      ...slipsAmong(registry.mentions.within(file, declaration), kind),
      ...roleSlips(stated, kind, suffix ? 'list-constant' : 'constant'),
    ];
    return { ...nameLocation(declared), kind, slips };
  });
}

export const requiredListType: Layer<CalicoRegistry> = {
  ...listType,
  required: {
    ...besideType('error', missingList),
    exemptions: [internalOnly],
  },
};

export const kindConstant: Layer<CalicoRegistry> = {
  id: 'kind-constant',
  title: 'Kind constant',
  step: 1,
  find: (registry) => constantSites(registry, ''),
  scaffold: writeConstants,
  required: besideType('warning', ({ name }) => ({
    problem: `has no Kind${name} constant`,
    effect: 'the backend and the clients have nothing to register it under',
    remedy: `Declare Kind${name} = "${name}".`,
  })),
};

export const listConstant: Layer<CalicoRegistry> = {
  id: 'list-constant',
  title: 'List constant',
  step: 1,
  find: (registry) => constantSites(registry, 'List'),
  scaffold: writeConstants,
  required: besideType('warning', ({ name }) => ({
    problem: `has no Kind${name}List constant`,
    effect: 'the clients have no name for its lists',
    remedy: `Declare Kind${name}List = "${name}List".`,
  })),
};

export const kindConstructor: Layer<CalicoRegistry> = {
  id: 'constructor',
  title: 'Constructor',
  step: 1,
  find: (registry) => constructorSites(registry, ''),
  scaffold: writeConstructor,
  required: besideType('warning', ({ name }) => ({
    problem: `has no New${name} constructor`,
    effect: 'calicoctl and other callers cannot make one with its TypeMeta set',
    remedy: `Declare func New${name}() *${name}.`,
  })),
};

export const listConstructor: Layer<CalicoRegistry> = {
  id: 'list-constructor',
  title: 'List constructor',
  find: (registry) => constructorSites(registry, 'List'),
  required: 'It is optional: calicoctl can declare its own.',
};

export const internalTwin: Layer<CalicoRegistry> = {
  id: 'internal-type',
  title: 'Internal twin',
  own: 'file',
  readsTypes: true,
  find: (registry) =>
    registry.kinds.flatMap((kind) => {
      // The short names of a type that is only stored are not served.
      const spellings = kind.twin && markerSpellingsOf(kind.twin).filter(({ form }) => form !== 'shortName');
      return kind.twin ? [{ ...nameLocation(kind.twin), kind, spellings }] : [];
    }),
  required: 'Only a Kind that is stored in another shape has one.',
};
