// Bundled apart, so that only a command that writes a CRD loads it.
import * as yaml from 'prettier/plugins/yaml';
import { format } from 'prettier/standalone';

/** With Prettier's defaults: a workspace's own configuration and plugins are code, and are never loaded. */
export function formatYaml(text: string): Promise<string> {
  return format(text, { parser: 'yaml', plugins: [yaml] });
}
