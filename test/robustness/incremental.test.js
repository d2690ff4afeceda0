import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { applyRule, diagnose } from '../../server/src/rules/diagnose.js';
import { rules } from '../../server/src/service/engine.js';
import { layouts } from '../../server/src/layouts/index.js';
import { Snapshot } from '../../server/src/workspace/snapshot.js';
import { inEditorWords } from '../../server/src/service/index.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { snapshotOf } from '../support/analysis.js';
import { jsonOf } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { git } from '../support/git.js';
import { onDisk, writeFiles } from '../support/workspace.js';
import { assertSame } from './support/compare.js';
import { mutated, pickerOfPaths } from './support/mutations.js';
import { randomFor, rounds, WORKSPACES } from './support/run.js';

const SEVERITIES = [undefined, 'error', 'warning', 'info', 'hint'];

describe('results that are carried over from edit to edit', () => {
  const linesOf = (diagnostics) =>
    diagnostics.map(({ file, span, severity, code, message, related = [], fix }) => {
      const places = [...related, ...(fix?.edits ?? [])].map((each) => `${each.file.path}@${each.span.start}`);
      return `${file.path}@${span.start}-${span.end} ${severity} ${code} ${message} ${places}`;
    });
  const cold = (files) =>
    new Snapshot(
      new Map(Object.entries(files).map(([path, text]) => [path, SourceFile.withText(path, text)])),
      {},
      { layouts },
    );

  for (const [name, original] of WORKSPACES) {
    it(`equal those of a cold start, in ${name}`, function () {
      const random = randomFor(this);
      const [pickPath, origin, history] = [pickerOfPaths(original, random), {}, []];
      let files = { ...original };
      for (const round of rounds(100)) {
        const changed = Object.keys(original).filter((path) => files[path] !== original[path]);
        const isUndone = random.chance(changed.length / 8);
        const path = isUndone ? random.pick(changed) : pickPath();
        files = { ...files, [path]: isUndone ? original[path] : mutated(files[path] ?? '', random) };
        if (!isUndone && random.chance(0.05)) delete files[path];
        history.push(`${round} ${isUndone ? 'undo' : 'edit'} ${path}`);

        const snapshot = snapshotOf(files, origin);
        const expected = diagnose(cold(files));
        const edited = snapshot.file(path);
        if (edited) {
          const alone = rules.flatMap((rule) => applyRule(rule, snapshot, edited));
          // That other checks depend on a broken file may come to light only with those checks.
          const isDue = ({ file, code }) => file.path === path && code !== 'unparsable-file';
          assertSame(linesOf(alone.filter(isDue)), linesOf(expected.filter(isDue)), history);
        }
        // While someone types on, the other files do not get their turn.
        if (random.chance(0.7)) assertSame(linesOf(diagnose(snapshot)), linesOf(expected), history);
      }
    });
  }
});

/** Someone at work in a checkout. Each method is one thing that they do. */
class User {
  open = new Set();

  constructor(editor, original, random) {
    Object.assign(this, { editor, original, random, root: editor.root, pickPath: pickerOfPaths(original, random) });
  }

  async type(path) {
    if (!this.open.has(path)) await this.editor.open(path, this.#textOf(path));
    this.open.add(path);
    await this.editor.change(path, mutated(this.#textOf(path), this.random));
  }

  save() {
    for (const path of this.open) writeFiles(this.root, { [path]: this.#textOf(path) });
  }

  async close() {
    const path = this.random.pick([...this.open]);
    if (this.open.delete(path)) await this.editor.close(path);
  }

  /** As many tools do: beside the file, and then over it. */
  generate(path) {
    writeFiles(this.root, { [`${path}.tmp`]: mutated(this.original[path], this.random) });
    renameSync(join(this.root, `${path}.tmp`), join(this.root, path));
  }

  remove(path) {
    rmSync(join(this.root, this.#fileOrItsDirectory(path)), { recursive: true, force: true });
  }

  move(path) {
    const from = this.#fileOrItsDirectory(path);
    const to = posix.join(posix.dirname(this.random.pick([from, this.pickPath()])), `moved_${posix.basename(from)}`);
    if (!existsSync(join(this.root, from)) || existsSync(join(this.root, to)) || to.startsWith(`${from}/`)) return;
    mkdirSync(dirname(join(this.root, to)), { recursive: true });
    renameSync(join(this.root, from), join(this.root, to));
  }

  switchBranch() {
    git(this.root, 'add', '--all');
    git(this.root, 'commit', '--allow-empty', '-m', 'work');
    git(this.root, 'checkout', '-B', 'work', this.random.pick(['start', 'start', 'HEAD~1']));
  }

  /** What `check` prints once every buffer is saved. Naming a file counts as having it open. */
  coldCheck() {
    const copy = onDisk({});
    cpSync(this.root, copy, { recursive: true });
    for (const path of this.open) writeFiles(copy, { [path]: this.#textOf(path) });
    // `check` refuses to be given a test.
    const named = [...this.open].filter((path) => !path.endsWith('_test.go'));
    const { diagnostics } = jsonOf('check', copy, '.', ...named);
    rmSync(copy, { recursive: true });
    return diagnostics
      .map((d) => `${d.path}:${d.line}:${d.column} ${d.severity} ${d.code} ${inEditorWords(d.message)}`)
      .sort();
  }

  async shown() {
    const lineOf = ({ path, range: { start }, severity, code, message }) =>
      `${path}:${start.line + 1}:${start.character + 1} ${SEVERITIES[severity]} ${code} ${message}`;
    const found = await this.editor.findings();
    // An open file also has a hint at each further place of a repeated mistake.
    const placeOf = (path, code, { start }) => `${path} ${code} ${start.line}:${start.character}`;
    const repeats = found.flatMap(({ path, code, relatedInformation = [] }) =>
      relatedInformation
        .filter(({ message }) => message === 'The same mistake.')
        .map(({ location }) => placeOf(path, code, location.range)),
    );
    const isRepeat = ({ path, code, range, severity }) =>
      SEVERITIES[severity] === 'hint' && repeats.includes(placeOf(path, code, range));
    return found
      .filter((each) => !isRepeat(each))
      .map(lineOf)
      .sort();
  }

  #textOf(path) {
    const exists = this.open.has(path) || existsSync(join(this.root, path));
    // An editor keeps a byte order mark to itself.
    return (exists ? this.editor.document(path).getText() : this.original[path]).replace(/^\ufeff+/, '');
  }

  #fileOrItsDirectory(path) {
    return path.includes('/') && this.random.chance(0.3) ? posix.dirname(path) : path;
  }
}

describe("the server's diagnostics", () => {
  const ACTIONS = ['type', 'type', 'type', 'save', 'close', 'close', 'generate', 'remove', 'move', 'switchBranch'];
  let editor;
  afterEach(() => editor.stop());

  for (const [name, original] of WORKSPACES) {
    it(`equal a cold check after edits, saves, deletions, moves and branch switches in ${name}`, async function () {
      const root = onDisk(original);
      for (const command of ['init', 'add --all', 'commit -m start', 'tag start']) git(root, ...command.split(' '));
      editor = await Editor.start(root);
      const [random, history] = [randomFor(this), []];
      const user = new User(editor, original, random);
      for (const round of rounds(8)) {
        for (const [action, path] of random.several(2, 8, () => [random.pick(ACTIONS), user.pickPath()])) {
          history.push(`${round} ${action} ${path}`);
          await user[action](path);
          if (random.chance(0.3)) await user.shown();
        }
        const expected = user.coldCheck();
        // File events arrive when the system sees fit.
        for (let tries = 0; tries < 200 && !isDeepStrictEqual(await user.shown(), expected); tries++) await sleep(25);
        assertSame(await user.shown(), expected, history);
      }
    });
  }
});
