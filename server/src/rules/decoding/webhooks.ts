import { goFilesWith } from '../go-files.js';
import { webhookConfigurationFiles, webhookMarkerFiles } from '../manifests/rules-in-go.js';
import type { ApiField } from './field-rule.js';

const builderFiles = goFilesWith('NewWebhookManagedBy');

/** A webhook decodes an object before it is stored, and may fill in its fields. A hint of one for each Kind is enough. */
export function mayHaveWebhook({ project: { snapshot }, places }: ApiField): boolean {
  return [...new Set(places().map(({ kind }) => kind.name))].every((name) => {
    // Without its last letter, a name is the start of its plural.
    const stem = name.toLowerCase().slice(0, -1);
    return (
      webhookMarkerFiles.all(snapshot).some((file) => file.includes(`resources=${stem}`)) ||
      builderFiles.all(snapshot).some((file) => file.includes(`.${name}{}`) || file.includes(`*${name})`)) ||
      webhookConfigurationFiles(snapshot).some((file) =>
        ['*/*', ` ${stem}`, `"${stem}`].some((each) => file.includes(each)),
      )
    );
  });
}
