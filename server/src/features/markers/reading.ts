import { isControllerGen, sinceOn } from '../../catalog/availability.js';
import type { Generator, MarkerDefinition } from '../../catalog/types.js';
import type { Owner } from '../../api/attachment.js';
import { embeds } from '../../api/kind-types.js';
import type { Marker } from '../../api/markers.js';
import type { LinkTo } from '../assistance.js';
import { code, escaped, link, paragraphs } from '../markdown.js';
import { crdEffectOf } from './crd-effect.js';
import { generatorNames, targetNames } from './describe.js';
import type { Surroundings } from './surroundings.js';

/** Generators that treat a marker alike. */
interface Verdict {
  readonly generators: Generator[];
  /** What they take it to describe, as " on the field F". */
  readonly on: string;
  readonly refusal: string | undefined;
}

/** Which generators read a marker where it stands, what they take it to describe, and what comes of it. */
export function readingOf(marker: Marker, surroundings: Surroundings, linkTo: LinkTo): string | undefined {
  const { definition, attachment } = marker;
  if (!definition || definition.grammar === 'legacy' || definition.grammar === 'calico-lsp') return undefined;
  const { alsoOn } = definition;
  const isOnOther = alsoOn && surroundings.targets.includes(alsoOn);

  const verdicts: Verdict[] = [];
  for (const generator of definition.generators) {
    const owner = attachment[isControllerGen(generator) ? 'controllerGen' : 'gengo'];
    const on = isOnOther ? ` on this ${alsoOn}` : owner ? ` on ${nameOf(owner, surroundings, linkTo)}` : '';
    const refusal = isOnOther ? undefined : whyNotRead(marker, definition, generator, owner);
    const same = verdicts.find((verdict) => verdict.on === on && verdict.refusal === refusal);
    if (same) same.generators.push(generator);
    else verdicts.push({ generators: [generator], on, refusal });
  }

  const { known, version } = surroundings.markers.profile;
  const readers = verdicts.flatMap(({ generators, refusal }) => (refusal ? [] : generators));
  // A project runs only some of the generators, so it is an alarm only if none reads the marker.
  const notRead = readers.length > 0 ? 'Not read' : '**Not read**';
  const sentences = verdicts.map(({ generators, on, refusal }) => {
    const names = generatorNames(generators, known ? `controller-gen ${escaped(version)}` : undefined);
    return refusal ? `${notRead} by ${names}${on}: ${refusal}.` : `Read by ${names}${on}.`;
  });
  const [error] = marker.errors;
  return paragraphs(
    sentences.join(' '),
    error && readers.length > 0 && `**It does not parse.** ${escaped(error.message)}`,
    readers.includes('crd') && crdEffectOf(marker, surroundings),
  );
}

function nameOf(owner: Owner, { file }: Surroundings, linkTo: LinkTo): string {
  if (owner.target === 'package') return `the package ${code(file.go.packageClause?.name ?? 'of this file')}`;
  const { name } = owner.node;
  const label = owner.target === 'field' ? `${owner.parent.name.name}.${name.name}` : name.name;
  return `the ${owner.target} ${link(label, linkTo({ file, span: name }))}`;
}

function isAboutResource({ name, crd = '' }: MarkerDefinition): boolean {
  return name.startsWith('genclient:') || /^(spec\.|metadata)/.test(crd);
}

function whyNotRead(
  marker: Marker,
  definition: MarkerDefinition,
  generator: Generator,
  owner: Owner | undefined,
): string | undefined {
  const isGengo = !isControllerGen(generator);
  const { targets } = (isGengo && definition.gengo) || definition;
  const belongs = `belongs on ${targetNames({ ...definition, targets })}`;
  if (!owner && isGengo && marker.attachment.controllerGen?.target === 'package' && targets.includes('package'))
    return "a package's markers count only in `doc.go`";
  if (!owner) return `it attaches to nothing here, and ${belongs}`;
  if (!targets.includes(owner.target)) return `it ${belongs}`;
  if (
    owner.target === 'type' &&
    isAboutResource(definition) &&
    embeds(owner.node, 'ListMeta') &&
    !embeds(owner.node, 'ObjectMeta')
  )
    return 'it has an effect only on the Kind, not on its List';
  if (generator === 'openapi-gen' && owner.target === 'type' && !marker.attachment.isDoc)
    return 'only the doc comment counts';
  if (marker.readBy.includes(generator)) return undefined;
  if (marker.ignored === 'too-new' && !isGengo) return `it needs ${sinceOn(definition, owner.target)} or later`;
  return marker.ignored === 'wrong-target' ? undefined : 'text follows its name';
}
