import { Command, CommanderError, Option } from 'commander';
import { explanationOf, isRefusal, SCOPES } from '../service/index.js';
import { Installation } from '../workspace/installation.js';
import { CHECK_FORMATS, runCheck, type CheckOptions } from './check.js';
import { crd, type CrdOptions } from './crd.js';
import { diff, type DiffOptions } from './diff.js';
import { generate, type GenerateOptions } from './generate.js';
import { kinds, type KindsOptions } from './kinds.js';
import { addKind, type NewOptions } from './new.js';
import { rename, type RenameOptions } from './rename.js';
import { notice, print } from './terminal.js';

function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(formats).default('text');
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',')];
}

export function start(installationDirectory: string): void {
  void runCommandLine(new Installation(installationDirectory), process.argv.slice(2)).then((status) => {
    // Once all output has gone. Left to end by itself, Node.js would first take its heap apart.
    process.once('beforeExit', () => process.exit(status));
  });
}

/** Resolves to the exit status. */
async function runCommandLine(installation: Installation, args: readonly string[]): Promise<number> {
  let status = 0;
  const program = new Command('calico-lsp')
    .description("A language server and checker for Calico's Go API types and their markers.")
    .option('--stdio', 'serve the Language Server Protocol on standard input and output')
    .option('--root <dir>', 'the workspace (default: the repository that holds the current directory)')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', '\nExit status: 0 done, 1 errors or warnings found, 2 refused or could not run.')
    .exitOverride();
  // A global option would hide the one of `new`.
  if (!args.includes('new')) program.version(installation.version);

  program
    .command('check')
    .description("print the editor's diagnostics")
    .argument('[paths...]', 'report only on these files and directories')
    .addOption(formatOption(Object.keys(CHECK_FORMATS)))
    .option('--fix', 'apply the safe fixes, or with --rule all fixes of those rules, then print what is left')
    .option('--diff', 'print what --fix would change, and change nothing')
    .option('--hints', 'also print advice that needs no action')
    .option('--rule <code>', 'check only this rule; may be repeated', collect)
    .option(
      '--base <rev>',
      'keep only what is new since the merge base with a git revision, and add breaking API changes',
    )
    .action(async (paths: string[], _options, command: Command) => {
      status = await runCheck(installation, paths, command.optsWithGlobals<CheckOptions>());
    });

  program
    .command('kinds')
    .description("list the Kinds by layers, or one Kind's checklist and sites")
    .argument('[kind]', 'a Kind, or Kind.group')
    .addOption(formatOption(['text', 'json']))
    .action(async (name: string | undefined, _options, command: Command) => {
      status = await kinds(installation, name, command.optsWithGlobals<KindsOptions>());
    });

  program
    .command('crd')
    .description('print the CRDs that the Go types give')
    .argument('[kind]', 'a Kind, or Kind.group')
    .addOption(new Option('--check', 'compare them with the committed files').conflicts('write'))
    .option('--write', 'update the committed files')
    .action(async (name: string | undefined, _options, command: Command) => {
      status = await crd(installation, name, command.optsWithGlobals<CrdOptions>());
    });

  program
    .command('generate')
    .description('print the diff that brings the generated files in step with the Go types')
    .addOption(new Option('--check', 'name the stale files').conflicts('write'))
    .option('--write', 'update the files instead of printing a diff')
    .action(async (_options, command: Command) => {
      status = await generate(installation, command.optsWithGlobals<GenerateOptions>());
    });

  program
    .command('diff')
    .description('describe the API change since a git revision, for a reviewer')
    .option('--base <rev>', 'compare with the merge base of this revision and HEAD', 'HEAD')
    .addOption(formatOption(['markdown', 'json']).default('markdown'))
    .action(async (_options, command: Command) => {
      status = await diff(installation, command.optsWithGlobals<DiffOptions>());
    });

  program
    .command('explain')
    .description('say what a marker does, or print the page of a rule')
    .argument('<topic>', 'a marker, such as +genclient, or a rule code, such as missing-layer')
    .action((topic: string) => {
      print(explanationOf(installation, topic));
    });

  program
    .command('rename')
    .description('rename a Kind or a field in every layer, and print the diff')
    .argument('<old>', 'a Kind, Kind.group, or Type.Field')
    .argument('<new>', 'its new name')
    .option('--plural <plural>', "the new plural, in lower case (default: client-gen's)")
    .option('--json <name>', "a field's new JSON name (default: it follows the Go name)")
    .option('--write', 'change the files instead of printing a diff')
    .action(async (oldName: string, newName: string, _options, command: Command) => {
      status = await rename(installation, [oldName, newName], command.optsWithGlobals<RenameOptions>());
    });

  program
    .command('new')
    .description('write every hand-written layer of a new Kind, and print the diff')
    .argument('<kind>', 'its name')
    .addOption(
      new Option('--scope <scope>', 'its scope (default: Cluster in Calico, Namespaced elsewhere)').choices(SCOPES),
    )
    .option('--group <group>', 'its API group, which may be a new one')
    .option('--version <version>', 'its API version, which may be a new one')
    .option('--status', 'give it a Status, served at /status')
    .option('--plural <plural>', "its plural, in lower case (default: client-gen's)")
    .option('--short-name <name>', 'a short name for kubectl and calicoctl; may be repeated', collect)
    .option('--with <layer>', 'an optional layer, of those that the summary offers; may be repeated', collect)
    .option('--write', 'change the files instead of printing a diff')
    .action(async (name: string, _options, command: Command) => {
      status = await addKind(installation, name, command.optsWithGlobals<NewOptions>());
    });

  // A reader such as `head` may stop before we do.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? status : 2));
  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    if (isRefusal(error)) notice(`calico-lsp: ${error.message}`);
    else console.error('calico-lsp failed:', error);
    return 2;
  }
}
