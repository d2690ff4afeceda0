// Many JSON names differ from their Go names on purpose, so only two signs of a slip count.
import { memoizeWeakly } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import { wordsOf } from '../../refactor/spelling.js';
import type { Field } from '../../syntax/go/ast.js';
import { docLinesAbove } from '../../syntax/go/comments.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { slipOf } from '../markers/nearest.js';
import type { Rule } from '../rule.js';
import { apiStructsOf, forEachApiStruct, type ApiStruct } from './api-structs.js';
import { inLowerCamelCase, jsonNameOf } from './json-names.js';

const OWNS_UP = /typo|missp|spelling|compatib|legacy|historic|deprecated/i;

function lowerWordsOf(name: string): string[] {
  return wordsOf(name.replace(/[-_]+(.?)/g, (_, next: string) => next.toUpperCase())).map((word) => word.toLowerCase());
}

/** A word that the package has nowhere else, and that is one letter off the Go name's. A plural or a number is no slip. */
function hasMisspeltWord(project: Project, file: SourceFile, goName: string, jsonName: string): boolean {
  const [go, json] = [lowerWordsOf(goName), lowerWordsOf(jsonName)];
  const stem = (words: readonly string[]): string => words.join('').replace(/\d|s$/g, '');
  const [word, other] = json.filter((each) => !go.includes(each));
  if (!word || other || stem(go) === stem(json) || !slipOf(stem(json), [stem(go)])) return false;
  if (word.length < 3 || go.some((each) => each === `${word}s` || `${each}s` === word)) return false;
  // Tags, paths and the first word of a comment only repeat the name.
  const repeats = new RegExp(`(?:["=.]|// )${jsonName}\\b`, 'g');
  const isKnown = ({ text, isGenerated, isTest }: SourceFile): boolean =>
    !isGenerated && !isTest && wordsAmong(text.replace(repeats, '')).includes(word);
  return !project.packageOf(file).files.some(isKnown);
}

function wordsAmong(text: string): string[] {
  return [...new Set(text.match(/[A-Za-z]+/g))].flatMap(lowerWordsOf);
}

/** A field of the same type to which the JSON name belongs: in the same file, or else with a word of the Go name. */
function originalOf(project: Project, file: SourceFile, field: Field, jsonName: string): Location | undefined {
  const [go, json] = [lowerWordsOf(field.name.name), lowerWordsOf(jsonName)];
  const isShortFor = (short: string[], long: string[]): boolean =>
    short.every((word) => long.some((each) => each.startsWith(word)));
  if (isShortFor(json, go) || isShortFor(go, json)) return undefined;
  const isNear = (other: SourceFile): boolean =>
    other === file || (other.directory === file.directory && json.some((word) => go.includes(word)));
  const typeOf = (home: SourceFile, { type }: Field): string => home.text.slice(type.start, type.end);
  for (const { file: home, fields } of apiStructsOf(project).filter((each) => isNear(each.file))) {
    const named = fields.find(({ name }) => name.name.toLowerCase() === json.join(''));
    if (named && typeOf(home, named) === typeOf(file, field)) return { file: home, span: named.name };
  }
  return undefined;
}

const unlikeIn = memoizeWeakly(({ file, fields }: ApiStruct) => {
  const names = fields.map((field) => jsonNameOf(file, field));
  return fields.flatMap((field, at) => {
    const name = names[at];
    if (!name || field.embedded || !/^\w+$/.test(name.text)) return [];
    if (name.text.replaceAll('_', '').toLowerCase() === field.name.name.replaceAll('_', '').toLowerCase()) return [];
    // Two fields of one name have a finding of their own.
    if (names.some((other) => other !== name && other?.text === name.text)) return [];
    const doc = docLinesAbove(file.go, field.start).join(' ');
    return OWNS_UP.test(doc) ? [] : { field, name, doc };
  });
});

export const mistakenJsonName: Rule = {
  code: 'mistaken-json-name',
  summary: "A JSON name is the Go name misspelt, or another field's name.",
  check: forEachApiStruct(function* (struct, { project }) {
    const { file } = struct;
    for (const { field, name, doc } of unlikeIn(struct)) {
      const goName = field.name.name;
      const isMisspelt = hasMisspeltWord(project, file, goName, name.text);
      const isMeant = isMisspelt || new RegExp(`\\b${name.text}\\b`, 'i').test(doc);
      const original = isMeant ? undefined : originalOf(project, file, field, name.text);
      if (!isMisspelt && !original) continue;
      const usual = inLowerCamelCase(goName);
      const fault = isMisspelt ? 'which is one letter off' : "which looks copied from another field's tag";
      yield {
        file,
        span: name.span,
        severity: 'warning',
        message: `${goName} is named "${name.text}" in JSON, ${fault}, so a value that is written as "${usual}" does not reach it. Correct the wrong name, unless it has been released.`,
        related: original && [{ ...original, message: 'The field of that name.' }],
      };
    }
  }),
};
