// Takes the pictures in docs/images, in VS Code, on the example with one registration removed.
import { join } from 'node:path';
import { edited, onDisk, PROJECT } from '../../support/workspace.js';
import { lightExample } from '../gopls.js';
import { BEACON, MISSING_LAYER } from '../session.js';
import { launch } from './launch.js';

const files = edited(lightExample, MISSING_LAYER);
const inFolder = Object.fromEntries(Object.entries(files).map(([path, text]) => [`example/${path}`, text]));

const { user, close } = await launch({
  viewport: { width: 1100, height: 560 },
  settings: {
    // The example's dependencies are not downloaded, and gopls would underline each import.
    'go.useLanguageServer': false,
    'breadcrumbs.enabled': false,
    'editor.occurrencesHighlight': 'off',
    'editor.lightbulb.enabled': 'off',
  },
});
const shoot = (name) => user.page.screenshot({ path: join(PROJECT, 'docs', 'images', `${name}.png`), timeout: 0 });

try {
  await user.openFolder(join(onDisk(inFolder), 'example'));
  await user.open(BEACON, 'type ‸Beacon struct');
  await user.click('.activitybar [aria-label^="Calico"]');
  await user.expand(/^Beacon/);
  await user.sees('.sidebar', /storage switch/);

  await user.open(BEACON, 'type ‸Beacon struct');
  await user.hover(/missing-layer/);
  await shoot('missing-layer');

  await user.open(BEACON, 'validation:Max‸Length');
  await user.hover(/maxLength/);
  await shoot('marker-hover');

  await user.open(BEACON, 'type ‸Beacon struct');
  await user.run('Calico: Rename Kind');
  await user.answer(/Rename Kind/, 'Lantern');
  await user.sees('.view-lines', /This is a preview/);
  await shoot('rename');
} finally {
  await close();
}
