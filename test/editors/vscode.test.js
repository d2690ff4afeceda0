import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { edited, filesUnder, onDisk, PROJECT } from '../support/workspace.js';
import { lightExample } from './gopls.js';
import { BEACON, MISSING_LAYER, NEW_KIND, writtenBy } from './session.js';
import { launch } from './vscode/launch.js';
import { eventually } from './vscode/user.js';

const HARBOR = BEACON.replace('beacon', 'harbor');
const ACTIVE_TAB = '.editor-group-container.active .tab.active';
const EDITOR = '.editor-group-container.active .view-lines';

const files = edited(lightExample, MISSING_LAYER, [BEACON, 'validation:Maximum=', 'validation:Maximun=']);

describe('VS Code, beside gopls', () => {
  let user, close, root;
  const onDiskAt = (path) => readFileSync(join(root, path), 'utf8');

  before(async () => {
    ({ user, close } = await launch());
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
    await user.expand(/^Beacon/);
    await user.click('.sidebar .monaco-list-row', /API server storage switch/);
    await user.sees(ACTIVE_TAB, /storage_interface\.go/);
  });

  it('renames a Kind after one prompt and a preview, and leaves on disk what the command line would', async () => {
    const expected = writtenBy(['rename', 'Harbor', 'Marina'], filesUnder(root));

    await user.open(HARBOR, 'type ‸Harbor struct');
    await user.act('Control+Shift+R', /Rename Kind Harbor/);
    await user.answer(/Rename Kind Harbor/, 'Marina');
    await user.sees('.bulk-edit-panel', /Marina/);
    assert.ok(existsSync(join(root, HARBOR)));
    await user.click('.bulk-edit-panel .monaco-button', 'Apply');

    await user.sees(EDITOR, /Harbor \(harbors\) to Marina \(marinas\)/);
    await user.sees('.sidebar', /Left to Review[^]*Comments/i);
    const tabs = await user.textOf('.tab');
    assert.match(tabs, /marina\.go/);
    assert.doesNotMatch(tabs, /zz_generated/);
    await eventually(() => assert.deepEqual(filesUnder(root), expected));
    await eventually(async () => assert.equal(await user.textOf('.tab.dirty'), ''));
  });

  it('previews Rename Symbol where gopls has none, and changes nothing if that is discarded', async () => {
    const before = filesUnder(root);
    await user.open('manifests/calicoctl.yaml', '- ‸beacons');
    await user.summon('F2', '.rename-box input');
    await user.page.locator('.rename-box input').fill('Lantern');
    await user.press('Enter');
    await user.sees('.bulk-edit-panel', /Lantern/);
    await user.click('.bulk-edit-panel .monaco-button', 'Discard');
    await eventually(async () => assert.equal(await user.textOf('.bulk-edit-panel, .tab.dirty'), ''));
    assert.deepEqual(filesUnder(root), before);
  });

  it('adds a Kind after a preview, as the command line would, and opens its type', async () => {
    const expected = writtenBy(NEW_KIND.command, filesUnder(root));

    await user.run('Calico: New Kind');
    await user.answer(/New Kind/, NEW_KIND.words);
    await user.sees('.quick-input-title', /Scope of Cactus/);
    await user.pick(NEW_KIND.shape);
    await user.sees('.bulk-edit-panel', /cactus/i);
    await user.click('.bulk-edit-panel .monaco-button', 'Apply');

    await user.sees(EDITOR, /type Cactus struct/);
    await user.sees('.editor-group-container:not(.active) .view-lines', /Cactus.*cacti.*Namespaced/);
    await eventually(() => assert.deepEqual(filesUnder(root), expected));
    await eventually(async () => assert.equal(await user.textOf('.tab.dirty'), ''));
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
    await user.open(BEACON, 'Host is‸ the');
    await user.run('Calico: Preview CRD');
    await user.sees('.editor-group-container:not(.active) .view-lines', /kind: CustomResourceDefinition[^]*- bcn/);
    await user.open(BEACON, 'shortName={bcn‸');
    await user.page.keyboard.insertText('x');
    await user.sees('.editor-group-container:not(.active) .view-lines', /- bcnx/);
    await user.run('File: Revert File');
  });

  it('answers again after a restart', async () => {
    await user.open(BEACON, 'type ‸Beacon struct');
    await user.run('Calico: Restart Server');
    await user.run('Calico: Go to Registration');
    await user.sees('.quick-input-title', /Registrations of Beacon/);
    await user.press('Escape');
  });
});
