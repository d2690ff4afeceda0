import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { edited, filesUnder, onDisk, PROJECT, writeFiles } from '../support/workspace.js';
import { lightExample } from './gopls.js';
import { BEACON, committed, MISSING_LAYER, NEW_KIND, pathsWith, writtenBy } from './session.js';
import { launch } from './vscode/launch.js';
import { eventually } from './vscode/user.js';

const HARBOR = BEACON.replace('beacon', 'harbor');
const LOCKED = BEACON.replace('beacon', 'locked');
const ACTIVE_TAB = '.editor-group-container.active .tab.active';
const EDITOR = '.editor-group-container.active .view-lines';

const files = edited(lightExample, MISSING_LAYER, [BEACON, 'validation:Maximum=', 'validation:Maximun=']);

describe('VS Code, beside gopls', () => {
  let user, close, root;
  const onDiskAt = (path) => readFileSync(join(root, path), 'utf8');
  const previews = (title) => user.sees(ACTIVE_TAB, new RegExp(`Preview of ${title}`));
  const decide = (label) => user.click(`.editor-group-container.active .editor-actions .action-label`, label);
  const holds = async (expected) => {
    await eventually(() => assert.deepEqual(filesUnder(root), expected));
    await eventually(async () => assert.equal(await user.textOf('.tab.dirty'), ''));
  };
  const undoByKey = async () => {
    await user.press('Control+z');
    await user.click('.monaco-dialog-box .monaco-button', 'Undo');
  };

  before(async () => {
    ({ user, close } = await launch({ settings: { 'files.readonlyInclude': { 'api/**/locked.go': true } } }));
    await user.openFolder((root = onDisk(files)));
    await user.open(BEACON, 'type ‸Beacon struct');
    await user.sees('.statusbar', /gopls/);
  });

  afterEach(async function () {
    if (this.currentTest.state !== 'failed') return;
    await user.page.screenshot({ path: join(PROJECT, '.ci', 'tools', `${this.currentTest.title}.png`) });
  });

  after(() => close?.());

  it("shows a Kind's checklist in one hover with the answer of gopls", async () => {
    await user.hover(/^(?=.*Backend model)(?=.*type Beacon struct)/s);
  });

  it('colours and explains a marker', async () => {
    await user.open(BEACON, 'validation:Max‸Length');
    const classOf = (text) => user.find(`${EDITOR} .view-line > span > span`, text).getAttribute('class');
    await eventually(async () => assert.notEqual(await classOf('validation:MaxLength'), await classOf('the DNS name')));
    await user.hover(/maxLength/);
  });

  it('reports a misspelt marker and fixes it', async () => {
    await user.open(BEACON, 'validation:Max‸imun');
    await user.hover(/unknown-marker/);
    await user.act('Control+.', /Maximum/);
    await user.sees(EDITOR, /Maximum=3600/);
    await user.press('Control+s');
    await eventually(() => assert.equal(onDiskAt(BEACON), lightExample[BEACON]));
  });

  it("links to a rule's page as it is rendered", async () => {
    await user.open(BEACON, 'type ‸Beacon struct');
    await user.hover(/missing-layer/);
    await user.click('.monaco-hover a', 'missing-layer');
    await user.sees(ACTIVE_TAB, /Preview missing-layer\.md/);
    await user.run('View: Close All Editors');
  });

  it('completes a marker from a forgiving start', async () => {
    await user.open(BEACON, 'address to probe.‸');
    await user.page.keyboard.insertText('\n// +minlen');
    await user.summon('Control+Space', '.suggest-widget .monaco-list-row.focused', /validation:MinLength/);
    await user.press('Enter');
    await user.sees(EDITOR, /\/\/ \+kubebuilder:validation:MinLength=/);
    await user.run('File: Revert File');
    await eventually(async () => assert.equal(await user.textOf('.tab.dirty'), ''));
  });

  it('picks among the registrations from the lens, missing ones first', async () => {
    await user.open(BEACON, 'type ‸Beacon struct');
    await eventually(async () => {
      await user.click('.codelens-decoration a', /1\smissing/);
      await user.find('.quick-input-title', 'Registrations of Beacon').waitFor();
    });
    await user.sees('.quick-input-list .monaco-list-row.focused', /API server storage switch[^]*missing/);
    await user.pick('Backend model');
    await user.sees(ACTIVE_TAB, /resource\.go/);
  });

  it('leaves a definition in Go code to gopls, and follows an RBAC entry itself', async () => {
    await user.open(BEACON, 'Items []‸Beacon');
    await user.press('F12');
    await user.sees('.statusbar', /Ln 29, Col 6/);
    assert.equal(await user.textOf('.peekview-widget'), '');

    await user.open('manifests/calicoctl.yaml', '- ‸harbors');
    await user.press('F12');
    await user.sees(ACTIVE_TAB, /harbor\.go/);
  });

  it('shows the Kinds and their layers as a tree', async () => {
    await user.click('.activitybar [aria-label^="Calico"]');
    await user.sees('.sidebar', /Beacon.*1 missing[^]*Harbor[^]*RelayPolicy/);
    const errorIcons = user.page.locator('.sidebar .monaco-list-row', { has: user.page.locator('.codicon-error') });
    await user.expand(/^Beacon/);
    await user.sees('.sidebar', /API server storage switch/);
    await eventually(async () => assert.match((await errorIcons.allInnerTexts()).join('|'), /^Beacon[^|]*$/));
    await user.click('.sidebar .monaco-list-row', /API server storage switch/);
    await user.sees(ACTIVE_TAB, /storage_interface\.go/);
    await user
      .find('.sidebar .monaco-list-row', /^Beacon/)
      .locator('.monaco-tl-twistie')
      .click();
  });

  it('renames a Kind after one prompt and a preview, as the command line would, and undoes that whole', async () => {
    const before = filesUnder(root);
    const expected = writtenBy(['rename', 'Harbor', 'Marina'], before);

    await user.open(HARBOR, 'type ‸Harbor struct');
    await user.act('Control+Shift+R', /Rename Kind Harbor/);
    await user.answer(/Rename Kind Harbor/, 'Marina');
    await previews('Rename Harbor to Marina');
    assert.ok(existsSync(join(root, HARBOR)));
    await decide('Apply');

    await user.sees(ACTIVE_TAB, /Marina\.txt/);
    await user.sees(EDITOR, /Harbor \(harbors\) to Marina \(marinas\)/);
    await user.sees('.sidebar', /Left to Review[^]*Comments/i);
    const tabs = await user.textOf('.tab');
    assert.match(tabs, /marina\.go/);
    assert.doesNotMatch(tabs, /zz_generated/);
    assert.doesNotMatch(tabs, /harbor\.go/);
    await holds(expected);
    await user.expand(/^Comments/);
    await user.sees('.sidebar', /\w+\.go:\d+\s*\/\/.*harbor/i);
    await user.sees('.sidebar', /^(?![^]*Harbor\s*\d+ )[^]*Marina\s*\d+ /);

    await user.open(HARBOR.replace('harbor', 'marina'), 'type ‸Marina struct');
    await undoByKey();
    await holds(before);
    await user.sees(ACTIVE_TAB, /harbor\.go/);
  });

  it('previews Rename Symbol where gopls has none, and changes nothing if that is discarded', async () => {
    const before = filesUnder(root);
    await user.open('manifests/calicoctl.yaml', '- ‸beacons');
    await user.summon('F2', '.rename-box input');
    await user.page.locator('.rename-box input').fill('Lantern');
    await user.press('Enter');
    await previews('Rename Beacon to Lantern');
    await decide('Discard');
    await eventually(async () => assert.doesNotMatch(await user.textOf('.tab'), /Preview of/));
    await holds(before);
  });

  it('refuses a rename that reaches a file of files.readonlyInclude', async () => {
    const before = filesUnder(root);
    writeFiles(root, { [LOCKED]: 'package v3\n\nvar _ Beacon\n' });
    await user.open(BEACON, 'type ‸Beacon struct');
    await user.run('Calico: Rename Kind');
    await user.answer(/Rename Kind Beacon/, 'Lantern');
    await user.sees('.notifications-toasts', /locked\.go has to change too, but files\.readonlyInclude/);
    rmSync(join(root, LOCKED));
    await holds(before);
  });

  it("goes to a field's registrations, and renames it with the unsaved text of its file", async () => {
    const before = edited(filesUnder(root), [BEACON, 'type Beacon struct {', '$& // typed']);
    const expected = writtenBy(['rename', 'BeaconSpec.Host', 'Address'], before);
    await user.open(BEACON, '\tHo‸st string');
    await user.run('Calico: Go to Registration');
    await user.sees('.quick-input-title', /BeaconSpec\.Host/);
    await user.open(BEACON, 'type Beacon struct {‸');
    await user.page.keyboard.insertText(' // typed');
    await user.open(BEACON, '\tHo‸st string');
    await user.run('Calico: Rename Field');
    await user.answer(/Rename field BeaconSpec\.Host/, 'Address');
    await previews('Rename');
    await decide('Apply');
    await holds(expected);
    await user.sees(ACTIVE_TAB, /\.txt/);
  });

  it('updates generated files on disk', async () => {
    writeFiles(root, { [BEACON]: onDiskAt(BEACON).replace('MaxLength=253', 'MaxLength=199') });
    await user.open(BEACON, 'MaxLength=‸199');
    await user.sees(EDITOR, /MaxLength=199/);
    await user.run('Calico: Update Generated Files');
    await user.sees('.notifications-toasts', /Updated \d+ generated files? on disk/);
    assert.notDeepEqual(pathsWith(root, 'maxLength: 199'), []);
    assert.equal(await user.textOf('.tab.dirty'), '');
  });

  it('adds a Kind after a preview, as the command line would, opens its type, and undoes that whole', async () => {
    const before = filesUnder(root);
    const expected = writtenBy(NEW_KIND.command, before);

    await user.run('Calico: New Kind');
    await user.sees('.quick-input-title', /New Kind/);
    await user.page.locator('.quick-input-box input').fill('Beacon');
    await user.sees('.quick-input-message', /Beacon/);
    await user.answer(/New Kind/, NEW_KIND.words);
    await user.sees('.quick-input-title', /Scope of Cactus/);
    await user.pick(NEW_KIND.shape);
    await user.sees('.quick-input-title', /Optional layers of Cactus/);
    await user.press('Enter');
    await previews('New Kind Cactus');
    await decide('Apply');

    await user.sees(ACTIVE_TAB, /cactus\.go/);
    await user.sees(EDITOR, /type Cactus struct/);
    await user.sees('.editor-group-container:not(.active) .view-lines', /Cactus.*cacti,\s+Namespaced/);
    await holds(expected);

    await user.open(NEW_KIND.place[0], 'type ‸Cactus struct');
    await undoByKey();
    await holds(before);
    await eventually(async () => assert.doesNotMatch(await user.textOf('.tab'), /cactus/i));
  });

  it('writes a missing layer into a new file by a quick fix', async () => {
    const path = 'calicoctl/calicoctl/resourcemgr/beacon.go';
    rmSync(join(root, path));
    await user.open(BEACON, 'type ‸Beacon struct');
    await user.act('Control+.', /Add Beacon to: calicoctl resource manager/);
    await eventually(() => assert.match(onDiskAt(path), /^package resourcemgr[^]*Beacon/));
    await eventually(async () => assert.equal(await user.textOf('.tab.dirty'), ''));
    assert.equal(onDiskAt(path).match(/^package /gm).length, 1);
  });

  it('previews a CRD, which follows the unsaved text', async () => {
    await user.open(BEACON, 'the DNS‸ name');
    await user.run('Calico: Preview CRD');
    await user.sees('.editor-group-container:not(.active) .view-lines', /kind: CustomResourceDefinition[^]*- bcn/);
    await user.sees('.tab', /Preview of \S+\.yaml/);
    await user.open(BEACON, 'shortName={bcn‸');
    await user.page.keyboard.insertText('x');
    await user.sees('.editor-group-container:not(.active) .view-lines', /- bcnx/);
    await user.run('File: Revert File');
  });

  it('shows the API diff', async () => {
    committed(root);
    writeFiles(root, { [BEACON]: onDiskAt(BEACON).replace(/Maximu.=3600/, 'Maximum=1800') });
    await user.open(BEACON, 'Maximum=‸1800');
    await user.sees(EDITOR, /Maximum=1800/);
    await user.run('Calico: Show API Diff');
    await user.answer(/API Diff/, 'HEAD');
    await user.sees(ACTIVE_TAB, /API Diff/);
    const page = user.page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('body');
    await eventually(async () => assert.match(await page.innerText(), /API changes since[^]*1800/));
  });

  it('answers again after a restart', async () => {
    await user.open(BEACON, 'type ‸Beacon struct');
    await user.run('Calico: Restart Server');
    await user.run('Calico: Go to Registration');
    await user.sees('.quick-input-title', /Registrations of Beacon/);
    await user.press('Escape');
  });
});
