import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

const PATIENCE_MS = 180_000;
/** How long one attempt waits for what it has asked for, before it asks again. */
const ATTEMPT_MS = 15_000;

/** Repeats a step that is safe to repeat until it stops throwing. */
export async function eventually(step) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(100);
    }
  }
}

/** Someone at VS Code's keyboard, who knows only what is on the screen. */
export class User {
  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.setDefaultTimeout(ATTEMPT_MS);
  }

  async openFolder(root) {
    this.root = root;
    await this.page.goto(`${this.address}/?folder=${encodeURIComponent(root)}`, { timeout: PATIENCE_MS });
    await this.sees('.explorer-folders-view', /go\.mod/);
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  /** The text of all that matches and is visible. */
  async textOf(selector) {
    const texts = await this.page.locator(selector).filter({ visible: true }).allInnerTexts();
    return texts.join('\n').replaceAll('\u00a0', ' ');
  }

  sees(selector, pattern) {
    return eventually(async () => assert.match(await this.textOf(selector), pattern));
  }

  find(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first();
  }

  /** Presses a key until what it brings up has the text: a server may not have been ready the first time. */
  summon(key, selector, hasText) {
    return eventually(async () => {
      await this.press('Escape');
      await this.press(key);
      await this.find(selector, hasText).waitFor();
    });
  }

  /** Takes a code action from the menu that a key brings up. */
  async act(key, title) {
    await this.summon(key, '.action-widget .monaco-list-row', title);
    await eventually(async () => {
      if (title.test(await this.textOf('.action-widget .monaco-list-row.focused'))) return;
      await this.press('ArrowDown');
      assert.fail(`${title} is not selected`);
    });
    await this.press('Enter');
  }

  /** Types into the open picker, and takes the row with the text once that is the selected one. */
  async pick(query, hasText = query) {
    await this.page.locator('.quick-input-box input').fill(query);
    await this.find('.quick-input-list .monaco-list-row.focused', hasText).waitFor();
    await this.press('Enter');
  }

  async answer(title, text) {
    await this.sees('.quick-input-title', title);
    await this.page.locator('.quick-input-box input').fill(text);
    await this.press('Enter');
  }

  run(command) {
    return eventually(async () => {
      await this.press('F1');
      await this.pick(`>${command}`, command);
    });
  }

  /** Opens a file with the cursor at the `‸` in a piece of its saved text. */
  async open(path, marked) {
    const text = readFileSync(join(this.root, path), 'utf8');
    const start = text.indexOf(marked.replace('‸', ''));
    assert.ok(start >= 0, `${marked} is not in ${path}`);
    const lines = text.slice(0, start + marked.indexOf('‸')).split('\n');
    await eventually(async () => {
      await this.press('Escape');
      await this.press('F1');
      await this.pick(`${join(this.root, path)}:${lines.length}:${lines.at(-1).length + 1}`, basename(path));
      await this.find('.editor-group-container.active .tab.active', basename(path)).waitFor();
      await this.find('.statusbar-item', `Ln ${lines.length},`).waitFor();
      await this.find('.monaco-editor.focused').waitFor();
    });
  }

  hover(hasText) {
    return eventually(async () => {
      await this.press('Escape');
      await this.run('Show or Focus Hover');
      await assert.doesNotReject(this.find('.monaco-hover', hasText).waitFor());
    });
  }

  /** Opens a row of a tree in the side bar. */
  expand(hasText) {
    return eventually(async () => {
      const row = this.find('.sidebar .monaco-list-row', hasText);
      if ((await row.getAttribute('aria-expanded')) !== 'true') await row.locator('.monaco-tl-twistie').click();
      await row.and(this.page.locator('[aria-expanded=true]')).waitFor();
    });
  }

  click(selector, hasText) {
    return this.find(selector, hasText).click({ timeout: PATIENCE_MS });
  }
}
