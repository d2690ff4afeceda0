import { rulesBehind, type Diagnostic } from '../../service/index.js';
import type { Location } from '../../workspace/source-file.js';
import { placeOf } from '../open.js';
import { printableJson } from '../terminal.js';
import { pathsInRepository, type FormatContext } from './format.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

/** SARIF reads `[text](target)` in a plain message as a link. */
function messageOf(text: string): { text: string } {
  return { text: text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text };
}

function physicalLocationOf(location: Location, inRepository: (path: string) => string): object {
  const { path, line, column, endLine, endColumn } = placeOf(location);
  return {
    artifactLocation: { uri: inRepository(path).split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

export function asSarif(diagnostics: readonly Diagnostic[], { installation, root }: FormatContext): string {
  const inRepository = pathsInRepository(root);
  const used = rulesBehind(diagnostics);
  const driver = {
    name: 'calico-lsp',
    version: installation.version,
    rules: used.map(({ code, summary }) => ({
      id: code,
      shortDescription: { text: summary },
      help: { text: summary, markdown: installation.rulePage(code) },
    })),
  };
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: used.findIndex(({ code }) => code === diagnostic.code),
    level: LEVELS[diagnostic.severity],
    message: messageOf(diagnostic.message),
    locations: [{ physicalLocation: physicalLocationOf(diagnostic, inRepository) }],
    relatedLocations: diagnostic.related?.map((remark, id) => ({
      id,
      physicalLocation: physicalLocationOf(remark, inRepository),
      message: messageOf(remark.message),
    })),
  }));
  const run = { tool: { driver }, columnKind: 'utf16CodeUnits', results };
  return printableJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}
