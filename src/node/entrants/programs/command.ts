import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { accessSync, constants, createReadStream, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError, shown } from '../../../core/text/errors.js';
import { fileFault } from '../../files/files.js';
import type { Program } from '../entrant.js';
import { findFile, fromWorkingDirectory, routeFrom } from '../paths.js';

/** A shell's word, quotes and all, or one of its operators. */
const TOKEN = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;&|<>()])+|[;&|<>()]+/gs;
/** A word in which the shell would expand nothing. */
const LITERAL = /^(?:'[^']*'|"[^"$`\\]*"|\\.|[^\s'"\\;&|<>()$`*?[{~#])+$/s;
const INTERPRETER = /^(python|pypy|node|ruby|perl|lua|php|julia|bash|sh|Rscript)[\d.]*$/;

function unquoted(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/gs, (_, single, double, escaped) => single ?? double ?? escaped);
}

function tokensOf(command: string): string[] {
  return command.match(TOKEN) ?? [];
}

/** A command typed in `baseDir`. A leading `cd FOLDER &&` is taken as its folder, which is how `spellProgram` puts it. */
export function readProgram(typed: string, baseDir: string): Program {
  const command = typed.trim();
  if (command === '') throw new InputError('exec: needs a command, as in "exec:python3 bot.py".');
  if (command.includes('\0')) throw new InputError(`The command ${shown(command)} holds a null character.`);
  const [first, folder, joint] = tokensOf(command);
  if (first === 'cd' && joint === '&&' && LITERAL.test(folder)) {
    const rest = command.slice(command.indexOf('&&', command.indexOf(folder, first.length) + folder.length) + 2);
    return readProgram(rest, resolve(baseDir, unquoted(folder)));
  }
  return { command, folder: fromWorkingDirectory(resolve(baseDir)) };
}

/** The entrant that runs `program`, as it would be typed in the folder `from`, or else anywhere. */
export function spellProgram({ command, folder }: Program, from?: string): string {
  const route = from === undefined ? resolve(folder) : routeFrom(from, resolve(folder));
  if (route === './') return `exec:${command}`;
  return `exec:cd ${/^[\w./-]+$/.test(route) ? route : `'${route.replaceAll("'", `'\\''`)}'`} && ${command}`;
}

function whyUnusable(path: string, mode: number): string | undefined {
  try {
    accessSync(path, mode);
    return undefined;
  } catch (error) {
    return fileFault(error);
  }
}

function whyUnrunnable(name: string, folder: string): string | undefined {
  if (name.includes('/')) {
    const fault = whyUnusable(resolve(folder, name), constants.X_OK);
    if (fault === undefined) return undefined;
    return findFile(name, folder) ? `${name} is not executable. Use chmod +x on it` : `${name}: ${fault}`;
  }
  const { status, error } = spawnSync('/bin/sh', ['-c', 'command -v -- "$1"', 'sh', name], { cwd: folder });
  if (error) return 'programs need /bin/sh. On Windows, use WSL';
  if (status === 0) return undefined;
  const fix = findFile(name, folder) ? `Write ./${name}, or put its interpreter first` : 'Install it, or give its path';
  return `there is no ${name} on the PATH. ${fix}`;
}

/** Only what is sure to fail is found here. The rest is left to the shell. */
function whyMissing({ command, folder }: Program): string | undefined {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return 'there is no such folder';
  const [first = '', ...rest] = tokensOf(command);
  if (!LITERAL.test(first) || first.includes('=') || /^[<>(]/.test(rest[0] ?? '')) return undefined;
  const name = unquoted(first);
  const script = rest.find((word) => word !== '-u') ?? '';
  const isScript = INTERPRETER.test(basename(name)) && LITERAL.test(script) && /^[^-].*\.\w+$/.test(unquoted(script));
  const fault = isScript && whyUnusable(resolve(folder, unquoted(script)), constants.R_OK);
  return whyUnrunnable(name, folder) ?? (fault ? `${script}: ${fault}` : undefined);
}

/** The files that the command names, but for those that it sends output to. */
function namedFiles({ command, folder }: Program): string[] {
  return tokensOf(command)
    .filter((_, index, tokens) => !tokens[index - 1]?.includes('>'))
    .flatMap((word) => findFile(unquoted(word).replace(/^[\w-]+=/, ''), folder) ?? [])
    .filter((path) => whyUnusable(path, constants.R_OK) === undefined);
}

/** Checks that the program is there, and hashes its command, the files that it names, and the hash of any wrapper. */
export async function inspectProgram(program: Program, wrapperHash = ''): Promise<string> {
  const fault = whyMissing(program);
  const where = program.folder === './' ? '' : ` in ${program.folder}`;
  if (fault) throw new InputError(`Cannot run ${shown(program.command)}${where}: ${fault}.`);
  const hash = createHash('sha256').update(`${wrapperHash}\0${program.command}`);
  for (const path of namedFiles(program)) {
    hash.update('\0');
    for await (const bytes of createReadStream(path)) hash.update(bytes as Buffer);
  }
  return hash.digest('hex');
}
