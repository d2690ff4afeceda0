import { window, workspace } from 'vscode';
import { LanguageClient, RevealOutputChannelOn } from 'vscode-languageclient/node';

let client;

export async function activate() {
  if (!workspace.getConfiguration('go').get('useLanguageServer', true)) return;
  const documentSelector = [{ language: 'go', scheme: 'file' }];
  client = new LanguageClient(
    'go',
    'gopls',
    { command: 'gopls' },
    { documentSelector, revealOutputChannelOn: RevealOutputChannelOn.Never },
  );
  await client.start();
  window.setStatusBarMessage('gopls');
}

export function deactivate() {
  return client?.stop();
}
