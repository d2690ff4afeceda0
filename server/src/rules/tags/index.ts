import type { Rule } from '../rule.js';
import { duplicateProtobufNumber } from './duplicate-protobuf-number.js';
import { capitalisedJsonName, duplicateJsonName, missingJsonTag } from './json-names.js';
import { malformedTag } from './malformed-tag.js';
import { unsupportedType } from './unsupported-type.js';
import { malformedValidateTag, unknownValidator } from './validate-tags.js';

export const tagRules: readonly Rule[] = [
  malformedTag,
  missingJsonTag,
  duplicateJsonName,
  capitalisedJsonName,
  duplicateProtobufNumber,
  malformedValidateTag,
  unknownValidator,
  unsupportedType,
];
