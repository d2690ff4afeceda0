import { isControllerGen, whyIgnored } from '../../catalog/availability.js';
import { allMarkers } from '../../catalog/index.js';
import type { Generator, GoTypeClass, MarkerDefinition } from '../../catalog/types.js';
import { embeds, fieldsOf } from '../../api/kind-types.js';
import type { FileMarkers } from '../../api/markers.js';
import type { Schema } from '../../api/schema/index.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Suggestion } from '../assistance.js';
import { describeBriefly, describeValue, generatorNames } from './describe.js';
import type { NameSlot } from './slot.js';
import { markerInsertion } from './snippets.js';
import type { Surroundings, Target } from './surroundings.js';
import { argumentsAt } from './usage.js';

/** openapi-gen names its markers after the schema keywords that controller-gen's set. */
const OPENAPI_TYPES = new Map<string, readonly GoTypeClass[]>(
  allMarkers.flatMap(({ crd, goTypes }) => (crd && goTypes ? [[`k8s:validation:${crd}`, goTypes] as const] : [])),
);

/** Undefined where the type is not known. */
function classesOf(schema: Schema): GoTypeClass[] | undefined {
  if (schema.get('x-kubernetes-int-or-string')) return ['string'];
  const { type } = schema;
  if (type === 'object') return schema.values ? ['map'] : schema.members ? ['struct'] : ['map', 'struct'];
  if (type === 'integer' || type === 'number') return ['number'];
  if (type === 'string' || type === 'array') return [type];
  return type === undefined ? undefined : [];
}

export function suitsType(definition: MarkerDefinition, schema: Schema | undefined): boolean {
  const classes = schema && classesOf(schema);
  if (!classes) return true;
  const { goTypes = OPENAPI_TYPES.get(definition.name), itemsOf } = definition;
  return (goTypes?.some((each) => classes.includes(each)) ?? true) && (!itemsOf || suitsType(itemsOf, schema.items));
}

/** The generator takes these on any type, but they are of use only on a scalar. */
function isScalarMarkerOnComposite({ crd, itemsOf }: MarkerDefinition, schema: Schema | undefined): boolean {
  if (itemsOf) return isScalarMarkerOnComposite(itemsOf, schema?.items);
  return (crd === 'enum' || crd === 'format') && (schema?.type === 'array' || schema?.type === 'object');
}

function isForKinds({ crd, name }: MarkerDefinition): boolean {
  return /^(spec\.|metadata)/.test(crd ?? '') || /^(genclient|kubebuilder:object:root|resourceName)/.test(name);
}

/** The markers that would work here, those that the file already favours first. */
export function markerNames(slot: NameSlot, surroundings: Surroundings): Suggestion[] {
  const { targets, subject, version, neighbours } = surroundings;
  // The outer tag decides what an inner one describes.
  const schema = subject && !slot.nested ? surroundings.schema : undefined;
  const isNoKind =
    subject?.target === 'type' &&
    (subject.node.type.kind !== 'struct' || (fieldsOf(subject.node).length > 0 && !embeds(subject.node, 'TypeMeta')));
  const present = new Set(slot.nested ? [] : neighbours.map(({ definition }) => definition));
  const uses = usesIn(surroundings.markers);

  const readable = targets.map(readableAt(version));
  const offered = allMarkers.flatMap((definition) => {
    if (present.has(definition) && !definition.repeatable) return [];
    if (slot.nested && !definition.generators.includes('validation-gen')) return [];
    const index = readable.findIndex((each) => each.has(definition));
    const detail = readable[index]?.get(definition);
    if (!detail) return [];
    const isUnsuited =
      !suitsType(definition, schema) ||
      isScalarMarkerOnComposite(definition, schema) ||
      (isNoKind && isForKinds(definition));
    if (isUnsuited && targets[index] !== 'package') return [];
    return [{ definition, detail, order: index * 10 + rarityOf(definition) - (uses.has(definition) ? 5 : 0) }];
  });

  return offered
    .sort((a, b) => a.order - b.order)
    .flatMap(({ definition, detail }) => {
      const [whole, ...byArgument] = suggestionsAt(version)(definition);
      if (!whole) return [];
      if (slot.continues) return { ...whole, detail, text: undefined, snippet: undefined };
      return [whole, ...(slot.word.text ? byArgument : [])].map((suggestion) => ({ ...suggestion, detail }));
    });
}

/** The markers that are read on a target, each with the names of its readers. */
const readableAt = memoize((version: string) =>
  memoize((target: Target): ReadonlyMap<MarkerDefinition, string> => {
    const current = allMarkers.filter(({ grammar }) => grammar !== 'legacy');
    const all = current.map((each) => [each, generatorNames(readersOn(each, target, version))] as const);
    return new Map(all.filter(([, readers]) => readers));
  }),
);

function readersOn(definition: MarkerDefinition, target: Target, version: string): readonly Generator[] {
  const { generators, gengo, alsoOn } = definition;
  if (target === 'function' || target === 'constant') return alsoOn === target ? generators : [];
  const isRead = !whyIgnored(definition, target, version);
  if (!gengo) return isRead ? generators : [];
  if (definition.refusedOn === target) return [];
  return generators.filter((generator) => (isControllerGen(generator) ? isRead : gengo.targets.includes(target)));
}

function rarityOf({ name, itemsOf, generators }: MarkerDefinition): number {
  if (generators.includes('validation-gen')) return 3;
  if (itemsOf || name.startsWith('k8s:')) return 2;
  return generators.some((generator) => isControllerGen(generator) || generator === 'client-gen') ? 0 : 1;
}

const usesIn = memoizeWeakly(({ all }: FileMarkers) => new Set(all.map(({ definition }) => definition)));

/** The marker, and then, if any one argument will do alone, the marker with each: `+scope` finds its marker. */
const suggestionsAt = memoize((version: string) =>
  memoize((definition: MarkerDefinition): Suggestion[] => {
    const { name, arguments: takes, itemsOf } = definition;
    const all = [...argumentsAt(definition, version)];
    const alone = definition.grammar === 'controller-gen' && all.length > 1 && all.every(([, optional]) => optional);
    const holds = [takes.value, ...takes.named].flatMap((each) => (!itemsOf && each?.holds) || []);
    return [
      {
        label: name,
        kind: 'marker',
        keywords: holds.filter((language) => language === 'cel' || language === 'regexp'),
        documentation: describeBriefly(definition),
        ...markerInsertion(definition, version),
      },
      ...(alone ? all : []).map(([argument]): Suggestion => {
        const insertion = markerInsertion(definition, version, [argument]);
        return {
          label: `${name}:${argument.name}`,
          kind: 'marker',
          documentation: describeValue(argument),
          ...insertion,
        };
      }),
    ];
  }),
);
