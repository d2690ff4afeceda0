// The apply configuration of one type.
import { commentsOf } from '../openapi/comments.js';
import { aliasesAfterChange, pathsIn, withAliases } from '../go/qualifiers.js';
import { preambleOf } from '../go/declarations.js';
import { withImports } from '../go/imports.js';
import { docComment, plainComment, proseOf, typeCommentsOf } from './comments.js';
import { SUFFIX, type Committed } from './committed.js';
import { constructorsOf } from './constructors.js';
import { Members, type Member } from './members.js';
import { Methods } from './methods.js';
import { isMeta, type Selected, type Selection } from './selection.js';
import { Uncertain } from './tree.js';

/** Ends a cell of a struct's line, until the aliases are known and the columns can be measured. */
const CELL = '\v';

export function configurationFile(selection: Selection, selected: Selected, committed: Committed | undefined): string {
  const { tree } = selection;
  const { type, target } = selected;
  const fields = selection.fieldsOf(type);
  if (!fields) throw new Uncertain(`${type.name} is defined as a type whose source is not on disk`);
  if (!/^\p{Lu}/u.test(type.name) || type.declaration.typeParameters.length > 0)
    throw new Uncertain(`${type.name} is unexported or generic`);
  const members = new Members(selection, target);
  const hasTypeMeta = fields.some((field) => isMeta(field, 'TypeMeta'));
  const struct = structOf(
    selection,
    selected,
    fields.flatMap((field) => members.of(field) ?? []),
  );
  const functions = [
    ...constructorsOf(tree, target, type.name, selection.clientOf(type), hasTypeMeta),
    ...new Methods(selection, members, type.name, committed).of(fields),
  ].join('\n\n');

  const paths = pathsIn(struct + functions);
  const before = committed ? pathsIn(committed.code()) : [];
  const isSame = committed && paths.join() === before.join();
  const aliases = isSame
    ? committed.aliases()
    : aliasesAfterChange(committed?.aliases() ?? new Map(), before, paths, tree.aliasRules(target));
  if (!aliases) throw new Uncertain('its imports are not named as the generator names them');
  const sibling = tree.kindsNear(target)[0] ?? tree.model();
  const [neighbour] = tree.listedIn(target);
  const preamble = (): string => preambleOf((neighbour ?? sibling).head);
  const head = isSame
    ? committed.head
    : withImports(committed?.head ?? preamble(), aliases, { siblings: [sibling.head] });
  return `${head}\n${aligned(withAliases(struct, aliases))}\n\n${withAliases(functions, aliases)}\n`;
}

function structOf({ tree }: Selection, { type }: Selected, members: readonly Member[]): string {
  const model = tree.model();
  const opening = model.body.split('\n', 2).map((line) =>
    line
      .slice('// '.length)
      .replace(`${model.name}${SUFFIX}`, type.name + SUFFIX)
      .replace(`of the ${model.name} `, `of the ${type.name} `),
  );
  const copies = tree.copiesComments();
  const fieldComment = tree.formatsFieldComments() ? docComment : plainComment;
  const lines = members.flatMap(({ field, type: text, tag }) => [
    ...(copies ? fieldComment(proseOf([commentsOf(field)])) : []),
    [...(field.embedded ? [] : [field.name]), text, `\`json:"${tag}"\``].join(CELL),
  ]);
  return [
    ...docComment([...opening, '', ...(copies ? proseOf(typeCommentsOf(type)) : [])]),
    `type ${type.name}${SUFFIX} struct {`,
    ...lines.map((line) => `\t${line}`),
    '}',
  ].join('\n');
}

/** As gofmt does: a column is as wide as its widest cell in a run of lines that all go on after it. */
function aligned(struct: string): string {
  const rows = struct.split('\n').map((line) => line.split(CELL));
  const widthOf = (cell = ''): number => [...cell].length;
  for (const column of [0, 1]) {
    let run: string[][] = [];
    for (const row of [...rows, []]) {
      if (row.length > column + 1) run.push(row);
      else {
        const width = Math.max(...run.map((each) => widthOf(each[column])));
        for (const each of run) each[column] += ' '.repeat(width + 1 - widthOf(each[column]));
        run = [];
      }
    }
  }
  return rows.map((row) => row.join('')).join('\n');
}
