import { window } from 'vscode';
import type { NewKindChoices } from './protocol.js';
import { plain, type Refactorings } from './refactorings.js';
import type { Server } from './server.js';
import { placeInRepository } from './targets.js';

export async function newKind(server: Server, refactorings: Refactorings): Promise<void> {
  const uri = await placeInRepository();
  if (!uri) return;
  const textDocument = { uri: uri.toString() };
  const namesIn = (words: string): { name?: string; plural?: string; shortNames: string[] } => {
    const [name, plural, ...shortNames] = words.match(/\S+/g) ?? [];
    return { name, plural, shortNames };
  };
  const choicesFor = (words: string): Promise<NewKindChoices> =>
    server.request('calico/newKindChoices', { textDocument, ...namesIn(words) });
  const answer = await window.showInputBox({
    title: 'New Kind',
    prompt: 'The name, followed by its plural and short names if you want to choose them.',
    placeHolder: 'NAME [PLURAL [SHORT-NAME…]]',
    validateInput: (words) =>
      choicesFor(words).then(
        ({ problem }) => problem && plain(problem),
        () => undefined,
      ),
  });
  const names = namesIn(answer ?? '');
  if (!answer || !names.name) return;
  const { shapes, optionalLayers } = await choicesFor(answer);
  const shape = await window.showQuickPick(shapes, { title: `Scope of ${names.name}` });
  if (!shape) return;
  const offers = optionalLayers.map(({ name, gives }) => ({ label: name, description: gives }));
  const title = `Optional layers of ${names.name}`;
  const chosen = offers.length > 0 ? await window.showQuickPick(offers, { title, canPickMany: true }) : [];
  if (!chosen) return;
  const { scope, status } = shape;
  const argument = { textDocument, ...names, scope, status, with: chosen.map(({ label }) => label) };
  await refactorings.preview(`New Kind ${names.name}`, 'calico.newKind', argument);
}
