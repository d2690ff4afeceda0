import type { Marker } from '../../api/markers.js';
import { isRequired } from '../../api/schema/presence.js';
import { generatorHas } from '../../api/schema/releases.js';
import { dereferenced, unalias, underlying } from '../../go/resolved.js';
import { addingMarkers, addingTagOption, changingPointer } from './edits.js';
import { convention, presenceStatedBy, statedPresence, type ApiField, type Breach, type Presence } from './fields.js';
import { acceptsZero } from './zero-value.js';

function presenceInCrd({ project, file, field, tag }: ApiField): Presence {
  return isRequired(project, { file, field }, tag) ? 'required' : 'optional';
}

/** Whether +optional or +required says just what the tag tells controller-gen and openapi-gen already. */
export function isImplied(subject: ApiField, presence: Presence): boolean {
  const { omitEmpty, omitZero } = subject.tag;
  return presence === presenceInCrd(subject) && (presence === 'optional' ? omitEmpty : !omitEmpty && !omitZero);
}

export const presenceMarker = convention(
  'presence-marker',
  'A field is marked neither optional nor required.',
  (subject) => {
    // The +k8s: forms are for validation-gen, and go with the plain ones.
    if (subject.markers.some((marker) => presenceStatedBy(marker) && !marker.name.startsWith('k8s:'))) return undefined;
    const presence = statedPresence(subject.markers) ?? presenceInCrd(subject);
    return {
      message: `${subject.name} is marked neither +optional nor +required. It is ${presence} now: if that is meant, add +${presence}.`,
      fix: addingMarkers(subject, [`+${presence}`], isImplied(subject, presence)),
    };
  },
);

function lacksOption(subject: ApiField, option: string, reason: string): Breach {
  return {
    message: `${subject.name} ${reason}. Add ${option} to its json tag.`,
    fix: addingTagOption(subject, option),
  };
}

function pointerBreach(subject: ApiField, message: string): Breach {
  return { message: `${subject.name} ${message}`, findFix: () => changingPointer(subject) };
}

/** How Go tells an unset field from its zero value. Undefined where the type is out of sight. */
function formOf({ type, schema }: ApiField): 'nil' | 'scalar' | 'struct' | undefined {
  const { kind } = underlying(dereferenced(type));
  if (kind === 'slice' || kind === 'map') return 'nil';
  if (kind === 'basic') return 'scalar';
  return kind === 'struct' || schema.wellKnown ? 'struct' : undefined;
}

function isPointer({ type }: ApiField): boolean {
  return unalias(type).kind === 'pointer';
}

export const optionalField = convention(
  'optional-field',
  'An optional field is not a pointer with omitempty.',
  (subject) => {
    const { field, markers, tag } = subject;
    if (statedPresence(markers) !== 'optional') return undefined;
    const form = formOf(subject);
    const breaches: Breach[] = [];
    if (!tag.omitEmpty && !tag.omitZero)
      breaches.push(lacksOption(subject, 'omitempty', 'is optional, but is sent even when it is unset'));
    if (form === 'nil' && isPointer(subject))
      breaches.push(pointerBreach(subject, 'is a pointer to a type that can be nil itself. Remove the pointer.'));
    // An embedded ObjectMeta must be a value for the type to be an object.
    if (form && form !== 'nil' && !isPointer(subject) && !field.embedded)
      breaches.push(
        pointerBreach(subject, 'is optional, but Go cannot tell its zero value from an unset one. Make it a pointer.'),
      );
    return breaches;
  },
);

export const requiredField = convention(
  'required-field',
  'A required field that Go code leaves unset is sent as its zero value.',
  (subject) => {
    const { file, field, markers, tag, schema } = subject;
    // Before that release, omitempty would make the field optional.
    if (statedPresence(markers) !== 'required' || !generatorHas(file, 'requiredMarkerWins')) return undefined;
    const form = formOf(subject);
    const isZeroValid = form && form !== 'nil' ? acceptsZero(schema) : undefined;
    const option = form === 'struct' && !isPointer(subject) && !isZeroValid ? 'omitzero' : 'omitempty';
    const breaches: Breach[] = [];
    if (!tag.omitZero && !(tag.omitEmpty && option === 'omitempty'))
      breaches.push(lacksOption(subject, option, 'is required, but Go sends its zero value when it is unset'));
    if (isZeroValid && !isPointer(subject) && !field.embedded)
      breaches.push(
        pointerBreach(
          subject,
          'is required and its zero value is valid, so Go cannot tell that from an unset one. Make it a pointer, or rule the zero value out with a marker.',
        ),
      );
    if (isZeroValid === false && isPointer(subject))
      breaches.push(
        pointerBreach(
          subject,
          'is required and its zero value is not valid, so it needs no pointer. Remove the pointer.',
        ),
      );
    return breaches;
  },
);

export function isDefault({ definition }: Marker): boolean {
  return /^(kubebuilder:|k8s:)?default$/.test(definition?.name ?? '');
}

export const defaultedField = convention(
  'defaulted-field',
  'A field with a default is not optional, or is always sent.',
  (subject) => {
    const { name, markers, tag } = subject;
    if (!markers.some(isDefault)) return undefined;
    if (markers.some((marker) => presenceStatedBy(marker) === 'required'))
      return {
        message: `${name} is marked required, but has a default, which lets users leave it out. Mark it +optional, or remove the default.`,
      };
    const breaches: Breach[] = [];
    if (!markers.some(presenceStatedBy))
      breaches.push({
        message: `${name} has a default, but is not marked optional. Add +optional.`,
        fix: addingMarkers(subject, ['+optional'], isImplied(subject, 'optional')),
      });
    const option = formOf(subject) === 'struct' && !isPointer(subject) ? 'omitzero' : 'omitempty';
    if (!tag.omitZero && !(tag.omitEmpty && option === 'omitempty'))
      breaches.push(lacksOption(subject, option, 'has a default, but Go sends its zero value in place of it'));
    return breaches;
  },
);
