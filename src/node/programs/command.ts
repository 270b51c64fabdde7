import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Program } from '../../core/chunks/entrant.js';
import { InputError, RunError, shown } from '../../core/text/errors.js';
import { fileFault } from '../files/files.js';
import { findFile, fromWorkingDirectory, routeFrom } from '../files/paths.js';
import { shortageIn } from './failure.js';
import { LITERAL, tokensOf, unquoted } from './words.js';

const INTERPRETER = /^(python|pypy|node|ruby|perl|lua|php|julia|bash|sh|Rscript)[\d.]*$/;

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
  const shortage = shortageIn(error);
  if (shortage) throw new RunError(`Cannot run ${name}. ${shortage.advice}`);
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

export function checkProgram(program: Program): void {
  const fault = whyMissing(program);
  const where = program.folder === './' ? '' : ` in ${program.folder}`;
  if (fault) throw new InputError(`Cannot run ${shown(program.command)}${where}: ${fault}.`);
}
