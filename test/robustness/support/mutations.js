// Random changes to a workspace, from slips of the keyboard to edits that still compile and mean something else.
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { pageOf, PAGES } from '../../support/pages.js';

export const FRAGMENTS = [
  ...'(){}[]"\'`\\,;:=.*&|!?#<>-+/ \t\n\r\0é😀\u2028\ufeff',
  ...[
    '//',
    '/*',
    '*/',
    '{{',
    '}}',
    '---\n',
    '- ',
    ': ',
    '<<: *a',
    '&a ',
    '|\n',
    'type (',
    'func ',
    'struct {',
    'self.',
  ],
  ...['__proto__', 'constructor', 'toString', '1e999', '-0', '99999999999999999999'],
];

const pageLines = readdirSync(PAGES).flatMap((name) => pageOf(basename(name, '.md')).split('\n'));

/** Every marker and field that the rules' pages show, right or wrong. */
export const MARKER_LINES = [...new Set(pageLines.filter((line) => /^\s*\/\/ ?\+/.test(line)))];
const FIELD_LINES = [...new Set(pageLines.filter((line) => /^\t\w.*`json:/.test(line)))];

const WORD = /[A-Za-z]\w+|\d+/g;

function withLines(change) {
  return (text, random) => {
    const lines = text.split('\n');
    change(lines, random.below(lines.length), random);
    return lines.join('\n');
  };
}

function withWord(replacement) {
  return (text, random) => {
    const words = [...text.matchAll(WORD)];
    if (words.length === 0) return text;
    const { 0: word, index } = random.pick(words);
    return text.slice(0, index) + replacement(word, random.pick(words)[0], random) + text.slice(index + word.length);
  };
}

/** Adds a line above one that looks as the pattern says. */
function withLineAbove(pattern, choices) {
  return withLines((lines, anywhere, random) => {
    const places = [...lines.keys()].filter((index) => pattern.test(lines[index]));
    lines.splice(random.pick(places) ?? anywhere, 0, random.pick(choices));
  });
}

const MEANINGFUL = [
  withLines((lines, at) => lines.splice(at, 1)),
  withLines((lines, at) => lines.splice(at, 0, lines[at])),
  withLines((lines, at, random) => lines.splice(random.below(lines.length), 0, ...lines.splice(at, 1))),
  withLines((lines, at) => lines.splice(at, 0, '')),
  withWord((word) => `${word}x`),
  withWord((_word, other) => other),
  withLineAbove(/^(type|package) |`json:/, MARKER_LINES),
  withLineAbove(/`json:/, FIELD_LINES),
  (text, random) => {
    const word = random.pick(text.match(WORD) ?? ['']);
    return word ? text.replace(new RegExp(`\\b${word}\\b`, 'g'), `${word}2`) : text;
  },
  (text, random) => {
    const paragraphs = text.split('\n\n');
    return paragraphs.toSpliced(random.below(paragraphs.length), 1).join('\n\n');
  },
];

const BREAKING = [
  (text, random) => text.slice(0, random.below(text.length)),
  withWord((_word, _other, random) => random.pick(FRAGMENTS)),
  withLines((lines, at, random) => (lines[at] = random.mutated(lines[at], FRAGMENTS, 0))),
  withLines((lines, at, random) => (lines[at] = lines[at].slice(0, random.below(lines[at].length)))),
];

/** The text after one change, which breaks its syntax with the given chance. */
export function mutated(text, random, breaking = 0.2) {
  return random
    .pick(random.chance(breaking) ? BREAKING : MEANINGFUL)(text, random)
    .toWellFormed();
}

/** Picks among the files that concern Kinds, and mostly those with types, on which the most depends. */
export function pickerOfPaths(files, random) {
  const paths = Object.keys(files).filter((path) => /\.(go|ya?ml|patch|mod)$|PROJECT$|Makefile$/.test(path));
  const withMarkers = paths.filter((path) => /^\s*\/\/ ?\+(?!build)/m.test(files[path]));
  const kinds = withMarkers.flatMap((path) => [...files[path].matchAll(/^type (\w+)List struct/gm)].map(([, n]) => n));
  const mention = new RegExp([...new Set(kinds), '^module ', 'controller-gen'].join('|'), 'im');
  const related = paths.filter((path) => mention.test(files[path]));
  return () => random.pick(random.chance(0.4) ? withMarkers : related);
}
