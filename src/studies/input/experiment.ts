import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { nullish, optional, pipe, unknown } from 'valibot';
import { readDocument } from '../../node/files/document.js';
import { at, InputError } from '../../core/text/errors.js';
import { findName, nearestName, readName } from '../../core/text/names.js';
import { read, type Schema } from '../../core/text/schema.js';
import { fields, knownFormat, readEntries, wholeNumber } from '../../core/text/values.js';
import { looksLikePath } from '../../node/files/paths.js';
import { PRESET_NAMES } from '../../core/rules/presets.js';
import { SWITCH_NAMES } from '../../core/rules/switches.js';
import { newRunFolder } from '../../node/store/folder.js';
import { anchorEntrant } from './experiment-entrant.js';
import type { Controls, Study, StudyResult } from './study.js';

const FORMAT = 1;
const OWN_KEYS = ['format', 'command'];
/** The options that add to the file's, where others replace them. */
const ADDING = ['rule', 'bonus'];

type Values = Record<string, unknown>;
type AnyStudy = Study<StudyResult>;

/** An experiment file, read as far as its keys. The study checks their values. */
interface Experiment {
  readonly study: AnyStudy;
  /** Runs the study. `overrides` are options typed in the working directory, which win over the file's. */
  readonly run: (overrides: Values, controls: Controls) => Promise<StudyResult>;
}

const newer = (given: string): string =>
  `This file is in format ${given}, and this capicu reads format ${FORMAT}. Upgrade capicu.`;

const HEADING = fields(
  {
    format: nullish(pipe(wholeNumber('format', 1, 1_000_000) as Schema<unknown>, knownFormat(FORMAT, newer))),
    command: optional(unknown()),
  },
  'An experiment file holds lines such as "command: match" and "entrants: [pip-dump, random]".',
);

function chooseStudy(file: Values, studies: readonly AnyStudy[]): AnyStudy {
  const names = studies.map(({ name }) => name);
  const { command } = read(HEADING, file);
  if (command !== undefined) return studies[names.indexOf(at('command', () => readName(command, names, 'command')))];
  const misspelt = Object.keys(file).find((key) => nearestName(key, ['command']));
  if (misspelt !== undefined) at(misspelt, () => readName(misspelt, OWN_KEYS, 'key'));
  throw new InputError(`The command is missing. Add a line such as "command: match", with one of ${names.join(', ')}.`);
}

function readKeys(file: Values, study: AnyStudy): Values {
  const stray = Object.keys(file).find((key) => findName(key, [...SWITCH_NAMES, 'bonuses']));
  if (stray !== undefined) throw new InputError(`${stray} is a switch. Put it under rules.`, [stray]);
  const entries = readEntries(file, [...OWN_KEYS, ...Object.keys(study.options)], 'key');
  return Object.fromEntries(entries.filter(({ name }) => !OWN_KEYS.includes(name)).map((e) => [e.name, e.value]));
}

function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/** A typed option, respelt so that its paths mean from `baseDir` what they meant from the working directory. */
function anchored(name: string, value: unknown, baseDir: string): unknown {
  if (name === 'against') return listOf(value).map((text) => anchorEntrant(String(text)));
  if (name === 'from') return anchorEntrant(String(value));
  if (typeof value !== 'string' || isAbsolute(value)) return value;
  if (name === 'out') return relative(baseDir, value) || '.';
  const isRulesFile =
    name === 'preset' && !findName(value, PRESET_NAMES) && (looksLikePath(value) || existsSync(value));
  return isRulesFile ? resolve(value) : value;
}

function merge(saved: Values, overrides: Values, study: AnyStudy, baseDir: string): Values {
  const needsFolder = saved.out === undefined && !(overrides.resume ?? saved.resume);
  const typed = { ...(needsFolder && { out: newRunFolder(study.name) }), ...overrides };
  const merged = { ...saved };
  for (const [name, value] of Object.entries(typed)) merged[name] = anchored(name, value, baseDir);
  for (const name of ADDING) if (name in overrides) merged[name] = [...listOf(saved[name]), ...listOf(overrides[name])];
  return merged;
}

/** The path to an error's cause within the file, unless an override caused it. */
function pathInFile({ path }: InputError, saved: Values, overrides: Values): InputError['path'] | undefined {
  const [key, index, ...rest] = path;
  if (!(key in overrides)) return path;
  if (!ADDING.includes(String(key)) || Number(index) >= listOf(saved[key]).length) return undefined;
  return Array.isArray(saved[key]) ? path : [key, ...rest];
}

/** Reads an experiment for one of `studies`. Errors in it, now or as it runs, name the file and the line. */
export function readExperiment(path: string, studies: readonly AnyStudy[]): Experiment {
  const document = readDocument(path);
  const baseDir = dirname(path);
  const file = document.value as Values;
  let study: AnyStudy, saved: Values;
  try {
    study = chooseStudy(file, studies);
    saved = readKeys(file, study);
  } catch (error) {
    throw document.locate(error);
  }
  return {
    study,
    async run(overrides, controls) {
      try {
        return await study.run(merge(saved, overrides, study, baseDir), { ...controls, baseDir });
      } catch (error) {
        const inFile = error instanceof InputError && pathInFile(error, saved, overrides);
        throw inFile ? document.locate(new InputError(error.message, inFile)) : error;
      }
    },
  };
}
