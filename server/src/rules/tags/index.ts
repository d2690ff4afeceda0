import type { Rule } from '../rule.js';
import { SERIALISED } from './api-structs.js';
import { duplicateProtobufNumber } from './duplicate-protobuf-number.js';
import { capitalisedJsonName, duplicateJsonName, missingJsonTag } from './json-names.js';
import { malformedTag } from './malformed-tag.js';
import { mistakenJsonName } from './mistaken-json-name.js';
import { strayOneofCharacter } from './stray-oneof-character.js';
import { malformedValidateTag, unknownValidator } from './validate-tags.js';

export const tagRules: readonly Rule[] = [
  ...[malformedTag, missingJsonTag, duplicateJsonName, capitalisedJsonName, mistakenJsonName].map((rule) => ({
    ...rule,
    needs: SERIALISED,
  })),
  duplicateProtobufNumber,
  // The program itself reads validate tags, with or without a generator.
  malformedValidateTag,
  unknownValidator,
  strayOneofCharacter,
];
