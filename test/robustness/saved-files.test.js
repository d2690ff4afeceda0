import assert from 'node:assert/strict';
import { isScalar, parseAllDocuments, visit } from 'yaml';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { memoize } from '../../server/src/base/memoize.js';
import { layouts } from '../../server/src/layouts/index.js';
import { Snapshot } from '../../server/src/workspace/snapshot.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { BASE, plain } from '../support/analysis.js';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { withFix } from '../support/fixes.js';
import { edited, example, filesUnder, layoutExamples, onDisk } from '../support/workspace.js';
import { assertSame } from './support/compare.js';
import { kiln, markedField } from './support/kiln.js';
import { documented } from './support/run.js';

const BOM = '\ufeff';
const crlf = (text) => text.replaceAll('\n', '\r\n');
const inGo = (change) => (text, path) => (path.endsWith('.go') ? change(text) : text);
const mapTexts = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text, path)]));

/** Writes hand-written YAML that is no template again, after a change to each list. */
function withLists(change) {
  return (text, path) => {
    const documents = path.endsWith('.yaml') && !/\{\{|controller-gen/.test(text) ? parseAllDocuments(text) : [];
    if (documents.length === 0 || documents.some(({ errors }) => errors.length > 0)) return text;
    const rewritten = documents.map((document) => {
      const seen = new Map();
      visit(document, { Seq: (_key, list) => (list.items.every(isScalar) ? change(list, document, seen) : undefined) });
      return document.toString({ directives: false }).replace(/^---\n/, '');
    });
    return rewritten.join('---\n');
  };
}

function dotImporting(path) {
  return inGo((text) => {
    const [clause, alias] = new RegExp(`(\\w+) "[^"]*${path}"`).exec(text) ?? [];
    if (!alias || alias === 'import' || text.includes('DO NOT EDIT')) return text;
    const used = new RegExp(`(?<![\\w./])${alias}\\.([A-Z]\\w*)`, 'g');
    const clashes = [...text.matchAll(used)].some(([, name]) => new RegExp(`^(type|func) ${name}\\b`, 'm').test(text));
    return clashes ? text : text.replace(clause, clause.replace(alias, '.')).replace(used, '$1');
  });
}

/** Each way of saving a file, and whether a fix can be compared by saving its result in the same way. */
const FORMS = [
  ['CRLF', crlf, true],
  ['a byte order mark', (text) => BOM + text],
  ['no final newline', (text) => text.trimEnd()],
  [
    'non-ASCII and astral characters',
    inGo((text) => `// Größe 😀 𝒳\n\n\n${text.replaceAll(' `json', ' /* é😀 */ `json')}`),
  ],
  ['a build tag', inGo((text) => `//go:build !windows\n// +build !windows\n\n${text}`), true],
  [
    'grouped types',
    inGo((text) =>
      text.replace(/(?<!\/\/.*\n\n)(?<=\n\n)((?:\/\/.*\n)*)type (\w+ struct \{\n[^]*?\n\})$/gm, (_, doc, type) => {
        return `type (\n${(doc + type).replace(/^(?=.)/gm, '\t')}\n)`;
      }),
    ),
  ],
  ['a dot import of the API', dotImporting('api/pkg/apis/projectcalico/v3')],
  ['a dot import of metav1', dotImporting('apis/meta/v1')],
  ['flow lists', withLists((list) => void (list.flow = true))],
  [
    'anchors',
    withLists((list, document, seen) => {
      if (seen.has(String(list))) return document.createAlias(seen.get(String(list)));
      seen.set(String(list), list);
    }),
  ],
  [
    'other YAML documents around',
    (text, path) =>
      /(open|manifests)\/.*\.yaml$/.test(path) ? `---\n# é\n---\nkind: ConfigMap\n---\n${text}...\n---\n` : text,
  ],
];

/** The findings in a workspace that is saved in some way. Files are read from bytes, as they are from a disk. */
function readerOf(form) {
  const origin = {};
  const fileAt = memoize((path) => memoize((text) => SourceFile.withBytes(path, Buffer.from(form(text, path)))));
  return (files) => {
    const sources = new Map(Object.entries(files).map(([path, text]) => [path, fileAt(path)(text)]));
    return diagnose(new Snapshot(sources, origin, { layouts, isRequested: (path) => path.startsWith('open/') })).map(
      plain,
    );
  };
}

describe('files as people save them', () => {
  const workspaces = [example, layoutExamples, ...documented.filter((files) => !files[BASE])];
  const readClean = memoize(readerOf((text) => text));
  // A qualifier and the layout of what is underlined are among the things that change.
  const gist = ({ path, severity, code, text }) =>
    `${path} ${severity} ${code} ${text.replace(/\b\w*v\d\.|\/\* é😀 \*\/|[\s[\],"-]/gu, '')}`;

  for (const [name, form, keepsFixes] of FORMS) {
    it(`give the same findings on the same text with ${name}`, () => {
      const read = readerOf(form);
      const [actual, expected] = [read, readClean].map((each) => workspaces.flatMap((files) => each(files)));
      assert.ok(workspaces.some((files) => Object.entries(files).some(([path, text]) => form(text, path) !== text)));
      assertSame(actual.map(gist), expected.map(gist));
      if (!keepsFixes) return;
      const fixedBy = ({ fix }) => Object.values(fix ? withFix({}, fix) : {});
      assertSame(
        actual.flatMap(fixedBy).map((text) => text.replace(/^\/\/go:build.*\n.*\n\n/, '')),
        expected.flatMap(fixedBy).map((text) => form(text, '')),
      );
    });
  }

  it('have their columns counted in UTF-16 units, after the byte order mark', () => {
    const field = markedField('kubebuilder:validation:XValidation:message="é😀",rule="self.sise() > 0"');
    const [found] = jsonOf('check', onDisk({ 'types.go': BOM + crlf(kiln(field)) })).diagnostics;
    assert.deepEqual([found.column - 1, found.endColumn - 1], [field.indexOf('sise'), field.indexOf('()')]);
  });
});

describe('commands that write', () => {
  const onWindows = (text, path) => (/\.(go|yaml)$/.test(path) ? BOM + crlf(text.trimEnd()) : crlf(text));
  const slipped = edited(
    example,
    ['v3/beacon.go', 'Minimum=1', 'Minimun=1'],
    ['model/resource.go', /.*registerResourceInfo\[apiv3.Beacon\].*\n/],
    ['manifests/calicoctl.yaml', /.*- beacons\n/],
  );
  const COMMANDS = [
    ['check --fix --rule unknown-marker,missing-layer,missing-rbac', slipped],
    ['crd --write', edited(example, ['v3/beacon.go', 'Minimum=1', 'Minimum=2'])],
    ['rename Beacon Lighthouse --write', example],
    ['new Kiln --status --write', example],
  ];
  for (const [command, files] of COMMANDS) {
    it(`${command} gives the same text, and keeps line ends and byte order marks`, () => {
      const [clean, awkward] = [files, mapTexts(files, onWindows)].map((each) => {
        const root = onDisk(each);
        const { status, stderr } = calicoLsp([...command.split(' '), '--root', root]);
        assert.equal(status, 0, stderr);
        return filesUnder(root);
      });
      assert.notDeepEqual(clean, files);
      const bare = (text) => text.replace(BOM, '').trimEnd();
      const linesOf = (each) =>
        Object.entries(each).flatMap(([path, text]) =>
          bare(text)
            .split('\n')
            .map((line) => `${path} ${JSON.stringify(line)}`),
        );
      assertSame(linesOf(awkward), linesOf(mapTexts(clean, crlf)));
      const lostItsMark = (path) => path in files && onWindows('', path) === BOM && !awkward[path].startsWith(BOM);
      assert.deepEqual(Object.keys(awkward).filter(lostItsMark), []);
    });
  }
});
