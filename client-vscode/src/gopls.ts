import { extensions, workspace } from 'vscode';

export function isBesideGopls(): boolean {
  const setting = workspace.getConfiguration('calico-lsp').get<string>('besideGopls');
  if (setting !== 'auto') return setting === 'always';
  // The Go extension activates on the same files as we do, so being enabled is enough.
  return !!extensions.getExtension('golang.go') && workspace.getConfiguration('go').get('useLanguageServer', true);
}
