import { define, FIELD, TYPE, TYPE_OR_FIELD, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';
import { LIST_MAP_KEY, LIST_TYPE } from './crd-schema.js';

const WHOLE_TEXT = { wholeTextSince: 'v0.23.0' };

/** The tags of validation-gen that controller-gen has learnt to read. */
export const crdDeclarativeMarkers: readonly MarkerDefinition[] = define(
  {
    generators: ['crd', 'validation-gen'],
    grammar: 'controller-gen',
    targets: FIELD,
    gengo: { grammar: 'gengo-typed', targets: TYPE_OR_FIELD },
  },
  [
    {
      name: 'k8s:optional',
      since: 'v0.20.0',
      gengo: { grammar: 'gengo-typed', targets: FIELD },
      summary: 'Lets the field be left out. validation-gen skips its other checks when it is unset.',
      crd: 'required',
    },
    {
      name: 'k8s:required',
      since: 'v0.20.0',
      gengo: { grammar: 'gengo-typed', targets: FIELD },
      summary: 'Makes the field mandatory.',
      crd: 'required',
      trap: 'Unlike `+required`, from controller-gen v0.23.0 it also refuses an empty string, list or object.',
    },
    {
      name: 'k8s:enum',
      since: 'v0.21.0',
      targets: TYPE,
      refusedOn: 'field',
      gengo: { grammar: 'gengo-typed', targets: TYPE },
      goTypes: ['string'],
      summary: "Allows only the values of the type's constants.",
      crd: 'enum',
      trap: 'controller-gen sees only constants of the same package whose value is a string literal.',
    },
    {
      name: 'k8s:immutable',
      since: 'v0.21.0',
      summary: 'Refuses updates that change the value.',
      crd: 'x-kubernetes-validations',
    },
    {
      name: 'k8s:listType',
      since: 'v0.22.0',
      targets: TYPE_OR_FIELD,
      arguments: LIST_TYPE,
      goTypes: ['array'],
      summary: 'Says whether a list is one value (`atomic`), has distinct items (`set`) or has keyed items (`map`).',
      crd: 'x-kubernetes-list-type',
      example: '+k8s:listType=map',
    },
    {
      name: 'k8s:listMapKey',
      since: 'v0.22.0',
      targets: TYPE_OR_FIELD,
      arguments: LIST_MAP_KEY,
      goTypes: ['array'],
      repeatable: true,
      summary: 'Names a field that identifies the items of a keyed list. Repeat it for a compound key.',
      crd: 'x-kubernetes-list-map-keys',
      example: '+k8s:listMapKey=name',
    },
    {
      name: 'k8s:maxItems',
      since: 'v0.23.0',
      arguments: value('integer', 'The most items allowed.', WHOLE_TEXT),
      goTypes: ['array'],
      summary: 'Limits how many items a list may have.',
      crd: 'maxItems',
      example: '+k8s:maxItems=32',
    },
    {
      name: 'k8s:minimum',
      since: 'v0.23.0',
      arguments: value('number', 'The smallest value allowed.', WHOLE_TEXT),
      goTypes: ['number'],
      summary: 'Sets the lower bound of a number. validation-gen takes only a whole one.',
      crd: 'minimum',
      example: '+k8s:minimum=0',
    },
    {
      name: 'k8s:maximum',
      since: 'v0.23.0',
      arguments: value('number', 'The largest value allowed.', WHOLE_TEXT),
      goTypes: ['number'],
      summary: 'Sets the upper bound of a number. validation-gen takes only a whole one.',
      crd: 'maximum',
      example: '+k8s:maximum=100',
    },
  ],
);
