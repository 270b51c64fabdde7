import yargs, { type Argv } from 'yargs';
import type { Command } from './command.js';

const MAX_WIDTH = 110;

function page(usage: string, summary: string): Argv {
  return yargs([])
    .scriptName('capicu')
    .locale('en')
    .help(false)
    .version(false)
    .wrap(Math.min(MAX_WIDTH, process.stdout.columns || MAX_WIDTH))
    .usage(`Usage: capicu ${usage}\n\n${summary}`);
}

/** Laid out here rather than by yargs, which would wrap a command so that it could not be pasted. */
function examplesText(examples: Command['examples']): string {
  return ['Examples:', ...examples.map(([command, what]) => `  # ${what}\n  ${command}`)].join('\n');
}

export async function commandHelp({ usage, summary, options, examples }: Command): Promise<string> {
  const help = page(usage, summary);
  for (const [name, { value, help: describe }] of Object.entries(options)) {
    help.option(value ? `${name} ${value}` : name, { describe });
  }
  return `${await help.getHelp()}\n\n${examplesText(examples)}`;
}

export async function overview(commands: Command[]): Promise<string> {
  const help = page('<command> [options]', 'Play seeded games of dominoes between strategies, and compare them.');
  for (const { usage, summary } of commands) help.command(usage, summary);
  return [
    await help.getHelp(),
    examplesText(commands.flatMap(({ examples }) => examples.slice(0, 1))),
    '"capicu <command> --help" lists its options, and "capicu --version" prints the version.',
  ].join('\n\n');
}
