// Finds the files that make a program what it is, without running anything.
import { accessSync, constants, readdirSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import type { Program } from '../entrant.js';
import { findFile } from '../paths.js';
import { expanded, simpleCommands, tokensOf, unquoted, type Variables } from './words.js';

const anyOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join('|')})[\\d.]*$`);

/** These run, build or fetch another's code. They differ between machines and are upgraded, so none is hashed. */
const RUNNER = anyOf(`python pypy uvx? poetry pipenv pipx conda mamba micromamba pixi node nodejs deno bunx? tsx ts-node
  npx npm pnpm yarn ruby jruby bundle perl raku lua luajit php julia R Rscript octave java javac kotlin scala groovy
  clojure clj bb mvn gradle dotnet mono go cargo rustc zig nim swift dart elixir mix escript erl runghc runhaskell stack
  cabal ocaml dune racket guile sbcl swipl janet tclsh pwsh [gm]?awk jq wasmtime wasmer wine make cmake g?cc clang
  (g|c|clang)\\+\\+ docker podman ssh nc socat (ba|da|z|k|fi)?sh sed echo printf cat sleep`);
const SHELL = anyOf('(ba|da|z|k)?sh');
const PYTHON = anyOf('python pypy');
/** These run the command that follows their options. */
const LAUNCHER = anyOf(`env exec command export nice ionice nohup setsid time timeout stdbuf unbuffer taskset chrt
  if then else while until do ! \\{`);
const SYSTEM_FOLDER = /^(\/usr)?\/s?bin$/;
const COMPILER = anyOf('g?cc clang (g|c|clang)\\+\\+ rustc go');
const OUTPUT_OPTION = /^(--out|--output|(.*[-_])?log([-_]?(file|to|path))?)$/i;
const LOG_NAME = /(^|[\W_])logs?(\.\w+)?$/i;
const CODE_NAME = /\.(py|[cm]?[jt]s|rb|pl|lua|php|jl|R|sh|jar|c|cc|cpp|rs|go)$/;

export interface CodeFile {
  /** As the command has it, and so the same on any machine. */
  readonly name: string;
  readonly path: string;
  /** An argument, which the program may read or write, as against something that is run. */
  readonly isData: boolean;
}

function allows(path: string | undefined, mode: number): path is string {
  try {
    accessSync(path!, mode);
    return true;
  } catch {
    return false;
  }
}

function pythonFilesIn(folder: string): string[] {
  if (!['__main__.py', '__init__.py'].some((name) => findFile(name, folder))) return [];
  const walk = (route: string): string[] =>
    readdirSync(join(folder, route), { withFileTypes: true }).flatMap((entry) => {
      const name = join(route, entry.name);
      if (/^\.|^(__pycache__|site-packages|node_modules)$/.test(entry.name)) return [];
      if (entry.isDirectory()) return allows(join(folder, name), constants.R_OK) ? walk(name) : [];
      return name.endsWith('.py') ? [name] : [];
    });
  return walk('').sort();
}

/** Follows a command as the shell would, through `cd`, variables and launchers. */
class Search {
  readonly files: CodeFile[] = [];
  /** Those of the system's own tools that it runs. */
  readonly tools: CodeFile[] = [];
  readonly outputs = new Set<string>();
  holdsCode = false;
  private readonly variables: Variables = { ...process.env };

  constructor(private folder: string) {}

  read(command: string): void {
    for (const words of simpleCommands(command)) this.follow(words);
  }

  private text(word = ''): string {
    return expanded(word, { ...this.variables, PWD: resolve(this.folder) });
  }

  private add(name: string, path: string | undefined, isData = false): boolean {
    const found = path && findFile(path, this.folder);
    if (!allows(found, constants.R_OK)) return false;
    (!isData && SYSTEM_FOLDER.test(dirname(found)) ? this.tools : this.files).push({ name, path: found, isData });
    return true;
  }

  private folders(list = ''): string[] {
    return list.split(delimiter).map((folder) => resolve(this.folder, folder));
  }

  private locate(command: string): string | undefined {
    if (command.includes('/')) return findFile(command, this.folder);
    return this.folders(this.variables.PATH)
      .map((folder) => findFile(command, folder))
      .find((path) => allows(path, constants.X_OK));
  }

  private follow(words: readonly string[], isLaunched = false): void {
    if (words.length === 0) return;
    const [word, ...rest] = words;
    const text = this.text(word);
    const [, variable, value] = /^(\w+)=(.*)$/s.exec(text) ?? [];
    if (variable) {
      this.variables[variable] = value;
      this.addArgument(word, '');
      return this.follow(rest, isLaunched);
    }
    const name = basename(text);
    if (text === 'cd' || (isLaunched && text === '-C')) {
      this.folder = resolve(this.folder, this.text(rest[0]).replace(/^$/, '.'));
      return this.follow(rest.slice(1), isLaunched);
    }
    const path = this.locate(text);
    // A bot may share a runner's name, as bots/swift does.
    const isRunner = RUNNER.test(name) && rest.length > 0 && (name === text || basename(dirname(text)) === 'bin');
    if (LAUNCHER.test(name) || (isLaunched && !path && !isRunner)) return this.follow(rest, true);
    if (name === 'tee') return;
    if (!isRunner) this.add(unquoted(word), path);
    this.readArguments(isRunner ? name : undefined, rest);
  }

  private readArguments(runner: string | undefined, words: readonly string[]): void {
    let wantsScript = runner !== undefined;
    for (const [index, word] of words.entries()) {
      const [text, before] = [this.text(word), this.text(words[index - 1])];
      if (wantsScript && SHELL.test(runner!) && /^-\w*c$/.test(before)) return this.read(text);
      if (before === '-o' && COMPILER.test(runner ?? '')) this.outputs.add(resolve(this.folder, text));
      else if (wantsScript && PYTHON.test(text))
        runner = text; // as in `uv run python -m bot`
      else if (wantsScript && this.addScript(runner!, word, before)) wantsScript = false;
      else this.addArgument(word, before);
    }
  }

  private addScript(runner: string, word: string, before: string): boolean {
    const [name, text] = [unquoted(word), this.text(word)];
    if (text.startsWith('-') && !/^-m./.test(text)) return false;
    if (OUTPUT_OPTION.test(before) || text === '') return false;
    if (/^(-c|-e|--eval)$/.test(before) && /[\s(]/.test(text)) return (this.holdsCode = true);
    if (PYTHON.test(runner)) {
      if (/^-\w*m$/.test(before) || text.startsWith('-m')) return this.addModule(text.replace(/^-m/, ''));
      if (this.addPackage(name, resolve(this.folder, text))) return true;
    }
    if (runner === 'java') {
      const classes = /^--?(cp|class-?path)$/.test(before) ? text : undefined;
      if (classes) this.variables.CLASSPATH = classes;
      for (const entry of classes?.split(delimiter) ?? []) this.add(entry, entry);
      const file = `${text.replaceAll('.', '/')}.class`;
      if (classes) return false;
      if (this.folders(this.variables.CLASSPATH).some((folder) => this.add(file, join(folder, file)))) return true;
    }
    return this.add(name, text) || (runner.startsWith('node') && this.add(`${name}.js`, `${text}.js`));
  }

  /** What `python -m` runs: a module, or all of the package that it is in. Those that are installed are not found. */
  private addModule(module: string): true {
    const parts = module.split('.');
    const routes = parts.map((_, index) => parts.slice(0, index + 1).join('/'));
    const file = `${routes.at(-1)}.py`;
    for (const folder of [resolve(this.folder), ...this.folders(this.variables.PYTHONPATH)]) {
      if (routes.some((route) => this.addPackage(route, join(folder, route))) || this.add(file, join(folder, file)))
        break;
    }
    return true;
  }

  private addPackage(name: string, folder: string): boolean {
    return pythonFilesIn(folder).filter((file) => this.add(join(name, file), join(folder, file))).length > 0;
  }

  private addArgument(word: string, before: string): void {
    const [, option = before, value] = /^(?:([\w-]+)=)?(.*)$/s.exec(this.text(word))!;
    if (OUTPUT_OPTION.test(option) || LOG_NAME.test(value)) {
      this.outputs.add(resolve(this.folder, value));
    } else this.add(unquoted(word).replace(/^[\w-]+=/, ''), value, !CODE_NAME.test(value));
  }
}

/** The files to hash, and whether there is any code to hash, in them or in the command itself. */
export function codeFiles({ command, folder }: Program): { files: CodeFile[]; isFound: boolean } {
  const search = new Search(folder);
  search.read(command);
  const own = search.files.filter(({ path }) => !search.outputs.has(path));
  const hasCode = search.holdsCode || search.files.some(({ isData }) => !isData);
  // A tool such as grep, beside a bot, is not the bot. With nothing else to run, it may be.
  const files = hasCode ? own : [...search.tools, ...own];
  return { files, isFound: hasCode || search.tools.length > 0 };
}

/** The files that capicu hashed up to 0.2.0: those that the command names, but for those that it sends output to. */
export function namedFiles({ command, folder }: Program): string[] {
  return tokensOf(command)
    .filter((_, index, tokens) => !tokens[index - 1]?.includes('>'))
    .flatMap((word) => findFile(unquoted(word).replace(/^[\w-]+=/, ''), folder) ?? [])
    .filter((path) => allows(path, constants.R_OK));
}
