import { attachmentsIn } from '../../api/attachment.js';
import { inLowerCamelCase } from '../tags/json-names.js';
import { tagParts } from '../tags/tag-parts.js';
import { convention } from './fields.js';

export const commentStart = convention(
  'comment-start',
  "A field's comment does not start with its JSON name.",
  ({ file, field, name, tag }) => {
    const doc = attachmentsIn(file.go).find(
      ({ isDoc, declarations }) => isDoc && declarations.controllerGen.some(({ node }) => node === field),
    );
    const prose = doc?.group.comments
      .map(({ start, end }) => ({ start, words: /^(\/[/*]\s*)([^\s+]\S*)/.exec(file.text.slice(start, end)) }))
      .find(({ words }) => words);
    if (!prose?.words)
      return { message: `${name} has no comment to describe it in the API. Add one that starts with "${tag.name}".` };
    const [, opening = '', first = ''] = prose.words;
    const word = first.replace(/[,.:;]$/, '');
    if (word === tag.name) return undefined;
    const start = prose.start + opening.length;
    const span = { start, end: start + word.length };
    // A tool reads "Deprecated:" only as it is.
    const isName =
      [name, tag.name].some((each) => each.toLowerCase() === word.toLowerCase()) && first !== 'Deprecated:';
    return {
      message: `The comment on ${name} does not start with the name that users write. Start it with "${tag.name}".`,
      fix: isName ? { title: `Write "${tag.name}"`, edits: [{ file, span, newText: tag.name }] } : undefined,
    };
  },
);

export const jsonNameCase = convention(
  'json-name-case',
  'A JSON name is not in camel case.',
  ({ file, field, name, tag }) => {
    // A capital at the start is capitalised-json-name's to report.
    if (/^[a-zA-Z][a-zA-Z0-9]*$/.test(tag.name)) return undefined;
    return {
      span: tagParts(file, field, 'json')[0]?.span ?? field.name,
      message: `"${tag.name}" is not in camel case, as the fields of Kubernetes APIs are. Name it "${inLowerCamelCase(name)}".`,
    };
  },
);

const WORDS: readonly (readonly [RegExp, (name: string) => string])[] = [
  [/Phase|^phase/, () => 'a phase, to which no value can be added without breaking clients. Use conditions.'],
  [
    /Time[sS]tamp|^time[sS]tamp/,
    (name) => `a timestamp. The convention is "Time", as in ${name.replace(/(time)stamp/gi, '$1')}.`,
  ],
  [
    /References?(?![a-z])|^references?(?![a-z])/,
    (name) => `a reference in full. The convention is "Ref", as in ${name.replace(/(ref)erence/gi, '$1')}.`,
  ],
];

export const fieldName = convention(
  'field-name',
  "A field's name has Phase, Timestamp or Reference in it.",
  ({ name, tag }) =>
    WORDS.flatMap(([word, advice]) => {
      const found = [name, tag.name].find((each) => word.test(each));
      return found ? { message: `${found} names ${advice(found)}` } : [];
    }),
);
