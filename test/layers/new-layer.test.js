// A layer is described once: this one is `backups` and the line that lists it, and every feature follows from those.
import assert from 'node:assert/strict';
import { definitionsAt } from '../../server/src/features/navigation.js';
import { checklist } from '../../server/src/layouts/calico/checklist.js';
import { listedSites } from '../../server/src/layouts/calico/roles.js';
import { indexOf } from '../../server/src/layers/index.js';
import { whenAbsent } from '../../server/src/layers/layer.js';
import { asEntry } from '../../server/src/layers/writer.js';
import { parseYaml, scalarsAt } from '../../server/src/syntax/yaml.js';
import { snapshotOf } from '../support/analysis.js';
import { renamed } from '../support/rename.js';
import { problemsIn, quickFixed, scaffolded } from '../support/scaffold.js';
import { example } from '../support/workspace.js';

const PATH = 'backup/settings.yaml';

const backups = {
  id: 'backups',
  title: 'Backup list',
  directory: PATH,
  keyedByPlural: true,
  find: (registry) =>
    registry.filesIn(PATH).flatMap((file) => {
      const items = parseYaml(file.text).documents.flatMap((document) => scalarsAt(document, 'saved'));
      const entries = items.map((span) => ({ span, plural: span.value }));
      return listedSites(registry, file, entries);
    }),
  scaffold: asEntry,
  required: {
    severity: 'warning',
    exemptions: [],
    gap: whenAbsent(() => ({ problem: 'is not backed up', effect: 'its objects can be lost', remedy: 'List it.' })),
  },
};

const listOf = (plurals) => `saved:\n${plurals.map((plural) => `  - ${plural}\n`).join('')}`;
const withList = (plurals) => ({ ...example, [PATH]: listOf(plurals) });

describe('a new layer that is a YAML list of plurals', () => {
  let plurals;
  const replacing = (old, replacement) => plurals.flatMap((plural) => (plural === old ? replacement : plural));
  before(() => {
    plurals = indexOf(snapshotOf(example)).entries.map(({ plural }) => plural);
    plurals.sort();
    checklist.Backup = [backups];
  });
  after(() => delete checklist.Backup);

  it('leads from an entry to its Kind, and back', () => {
    const snapshot = snapshotOf(withList(plurals));
    const [index, list] = [indexOf(snapshot), snapshot.file(PATH)];
    const [{ file, span }] = definitionsAt(index, list, list.text.indexOf('beacons'));
    assert.equal(file.text.slice(span.start - 5, span.end), 'type Beacon');
    const back = definitionsAt(index, file, span.start).filter((each) => each.file === list);
    assert.deepEqual(
      back.map((each) => each.span.start),
      [list.text.indexOf('beacons')],
    );
  });

  it('reports nothing when it is complete', () => {
    assert.deepEqual(problemsIn(snapshotOf(withList(plurals))), []);
  });

  for (const [code, entries] of [
    ['missing-layer', []],
    ['plural-mismatch', ['relaypolicys']],
  ]) {
    it(`reports ${code}, with a fix that restores the list`, () => {
      const snapshot = snapshotOf(withList(replacing('relaypolicies', entries)));
      const found = problemsIn(snapshot);
      assert.deepEqual(
        found.map((each) => `${each.code} ${each.kind}`),
        [`${code} RelayPolicy`],
      );
      assert.deepEqual([...quickFixed(snapshot, found[0])], [[PATH, listOf(plurals)]]);
    });
  }

  it("gets a new Kind's own plural", () => {
    const { after } = scaffolded(withList(plurals), { name: 'Person', plural: 'people' });
    assert.equal(after[PATH], listOf([...plurals, 'people'].sort()));
  });

  it('follows a rename, which leaves the same word elsewhere in the file alone', () => {
    const files = { ...example, [PATH]: `${listOf(plurals)}lights:\n  - beacons\n` };
    const { after } = renamed(files, 'Beacon', 'Person', { plural: 'people' });
    assert.equal(after[PATH], `${listOf(replacing('beacons', 'people'))}lights:\n  - beacons\n`);
  });
});
