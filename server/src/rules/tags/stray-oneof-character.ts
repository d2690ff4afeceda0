import { structRule } from './api-structs.js';
import { rewritingTag, tagParts } from './tag-parts.js';

/** A list of plain words as it was meant: without the punctuation around them, and separated by spaces. */
export function withoutStrays(list: string): string {
  const words = list.split(/[\s;]+|(?<=\w)\|(?=\w)/).map((word) => {
    const plain = /^[([{"]*([\w./-]*\w)[)\]}".:]*$/.exec(word)?.[1];
    return plain ?? (/^[()[\]{}]$/.test(word) ? '' : word);
  });
  return words.filter(Boolean).join(' ');
}

export const strayOneofCharacter = structRule(
  'stray-oneof-character',
  'A value in the oneof of a validate tag has a character that is not meant as part of it.',
  function* ({ file, fields }) {
    for (const field of fields.filter(({ tag }) => tag?.value.includes('oneof='))) {
      for (const { text, span } of tagParts(file, field, 'validate')) {
        // Quoted values may hold anything, and a list with no plain word is one of signs.
        const list = /^oneof=([^|']*\w[^|']*)$/.exec(text)?.[1];
        const words = list?.trim().split(/\s+/) ?? [];
        const stray = words.find((word) => /\w/.test(word) && withoutStrays(word) !== word);
        const isBracketed = words.every((word) => /^[([{].*[)\]}]$/.test(word));
        if (!list || !stray || isBracketed) continue;
        const meant = `oneof=${withoutStrays(list)}`;
        yield {
          file,
          span,
          severity: 'warning',
          message: `The validator reads "${stray}" as one value, so it refuses ${withoutStrays(stray).split(' ')[0]}. Write ${meant}.`,
          fix: rewritingTag(file, field, span, meant, `Change to ${meant}`),
        };
      }
    }
  },
);
