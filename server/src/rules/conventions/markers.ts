import { markersIn, named, type Marker } from '../../api/markers.js';
import { jsonOf } from '../../api/schema/index.js';
import { accumulates } from '../../api/schema/keywords.js';
import { generatorHas } from '../../api/schema/releases.js';
import { withoutMarker } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';
import { convention, presenceStatedBy, statedPresence, type ApiField, type Breach } from './fields.js';
import { isImplied } from './presence.js';

function removing({ file }: ApiField, marker: Marker, safe = false): Fix | undefined {
  const edit = withoutMarker(file, marker);
  return edit && { title: `Remove +${marker.name}`, edits: [edit], safe };
}

function replacing({ file }: ApiField, marker: Marker, newText: string, safe = false): Fix {
  return { title: `Write ${newText}`, edits: [{ file, span: marker, newText }], safe };
}

function preferredTo(marker: Marker, subject: ApiField): Breach | undefined {
  const { file, markers } = subject;
  const breach = (name: string, fix: Fix | undefined): Breach => ({
    span: marker,
    message: `+${marker.name} is read by controller-gen only. Use +${name}, which Kubernetes' own generators read too.`,
    fix,
  });
  const presence = presenceStatedBy(marker);
  if (presence) {
    if (statedPresence(markers) !== presence || !generatorHas(file, 'requiredMarkerWins')) return undefined;
    if (named(markers, presence).length > 0) return breach(presence, removing(subject, marker, true));
    return breach(presence, replacing(subject, marker, `+${presence}`, isImplied(subject, presence)));
  }
  if (marker.name !== 'kubebuilder:default' || !marker.value) return undefined;
  const value = jsonOf(marker.value);
  const text = `+default=${JSON.stringify(value)}`;
  if (markersIn(file).read(text, marker.start, marker.attachment).ignored) return undefined;
  // The two markers spell lists and objects in different ways.
  const canRewrite = typeof value !== 'object' && named(markers, 'default').length === 0;
  return breach('default', canRewrite ? replacing(subject, marker, text) : undefined);
}

export const preferredMarker = convention(
  'preferred-marker',
  'A Kubebuilder marker has a form that all generators read.',
  (subject) =>
    subject.markers
      .filter(({ name, errors }) => name.startsWith('kubebuilder:') && errors.length === 0)
      .flatMap((marker) => preferredTo(marker, subject) ?? []),
);

export const nullableField = convention('nullable-field', 'A field is nullable.', (subject) =>
  named(subject.markers, 'nullable').map((marker) => ({
    span: marker,
    message: `${subject.name} is nullable, but a merge patch and protobuf cannot tell null from an unset field. Remove +nullable.`,
    fix: removing(subject, marker),
  })),
);

export const inheritedMarker = convention(
  'inherited-marker',
  'A field sets what its named type sets already.',
  (subject) =>
    subject.schema.own.flatMap(({ keyword, value, origin }) => {
      // A second Enum is enum-on-type-and-field's to report.
      if (!origin || keyword === 'enum') return [];
      const inherited = subject.schema.base?.settingsOf(keyword).filter((each) => each.origin) ?? [];
      const isSame = inherited.some((each) => JSON.stringify(each.value) === JSON.stringify(value));
      if (!isSame && (inherited.length === 0 || accumulates(keyword))) return [];
      const { marker } = origin;
      return {
        span: marker,
        message: `The type of ${subject.name} has ${isSame ? 'the same' : 'another'} +${marker.name}. Keep one of the two.`,
        fix: isSame ? removing(subject, marker) : undefined,
      };
    }),
);
