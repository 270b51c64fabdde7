import { InputError, messageOf, shown } from '../text/errors.js';
import { suggestion } from '../text/names.js';
import { isMapping } from '../text/values.js';
import type { ProgramStrategy, Strategy } from '../strategy/types.js';
import { readValue, type Choice, type Declared } from './params.js';

/** A strategy whose shape has been checked, and whose parameters are spelled out in full. */
export interface Definition {
  readonly name: string;
  readonly description: string;
  readonly params: Readonly<Record<string, Declared>>;
  readonly strategy: Strategy | ProgramStrategy;
  readonly warnings: readonly string[];
}

type Fields = Record<string, unknown>;

const TYPES = ['number', 'integer', 'boolean', 'choice', 'strategy'];
const FIELDS = ['type', 'default', 'min', 'max', 'integer', 'choices', 'tune', 'description'];
const EXAMPLE = 'export default { create: () => ({ choose: (view) => view.move(0) }) }';

function isChoice(value: unknown): value is Choice {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function typeOf(name: string, fields: Fields): string {
  if (fields.type !== undefined && !TYPES.includes(fields.type as string)) {
    throw new InputError(
      `${name} has the unknown type ${shown(fields.type)}. ${suggestion(String(fields.type), TYPES)}`,
    );
  }
  if (fields.choices !== undefined) return 'choice';
  if (fields.integer === true) return 'integer';
  return String(fields.type ?? (typeof fields.default === 'string' ? 'strategy' : typeof fields.default));
}

function readBound(name: string, fields: Fields, key: 'min' | 'max'): number | undefined {
  const bound = fields[key];
  if (bound === undefined || bound === (key === 'min' ? -Infinity : Infinity)) return undefined;
  if (typeof bound === 'number' && Number.isFinite(bound)) return bound;
  throw new InputError(`the ${key} of ${name} must be a number, not ${shown(bound)}.`);
}

function readChoices(name: string, choices: unknown): Choice[] {
  if (Array.isArray(choices) && choices.length > 0 && choices.every(isChoice)) return choices;
  throw new InputError(`the choices of ${name} must be a list of words, numbers or booleans, such as ['low', 'high'].`);
}

function readKind(name: string, fields: Fields): Pick<Declared, 'type' | 'min' | 'max' | 'choices'> {
  const type = typeOf(name, fields);
  if (type === 'strategy') return { type };
  if (type === 'boolean') return { type: 'choice', choices: [false, true] };
  if (type === 'choice') return { type, choices: readChoices(name, fields.choices) };
  const [min, max] = [readBound(name, fields, 'min'), readBound(name, fields, 'max')];
  if (min !== undefined && max !== undefined && min > max) {
    throw new InputError(`the min of ${name}, ${min}, is above its max, ${max}.`);
  }
  return { type: type === 'integer' ? 'integer' : 'number', min, max };
}

function readDeclaration(name: string, declaration: unknown): Declared {
  if (!/^[^\s,:+=()]+$/.test(name)) {
    throw new InputError(`the parameter ${shown(name)} needs a name without spaces or any of , : + = ( ).`);
  }
  const fields = isMapping(declaration) ? declaration : { default: declaration };
  if (!isChoice(fields.default)) {
    throw new InputError(
      `${name} needs a default that is a number, a boolean or text, not ${shown(fields.default)}. ` +
        `Declare it as in ${name}: { default: 1, min: 0, max: 2 }.`,
    );
  }
  const kind = readKind(name, fields);
  return {
    ...kind,
    default: readValue(`the default of ${name}`, kind, fields.default),
    tune: fields.tune !== false,
    description: typeof fields.description === 'string' ? fields.description : '',
  };
}

function unknownFields(name: string, declaration: unknown): string[] {
  return Object.keys(isMapping(declaration) ? declaration : {})
    .filter((key) => !FIELDS.includes(key))
    .map((key) => `${shown(key)} in the parameter ${name} is ignored. ${suggestion(key, FIELDS)}`);
}

function checkWrapper({ exec, create }: Fields): void {
  if (create !== undefined) throw new InputError('the default export has both create and exec. Keep one.');
  if (typeof exec === 'string' && exec.trim() !== '') return;
  throw new InputError(`exec must be a command, such as 'python3 bot.py', not ${shown(exec)}.`);
}

function checkProgramParams({ params }: Definition): void {
  const name = Object.keys(params).find((key) => params[key].type === 'strategy');
  if (name !== undefined) throw new InputError(`${name} is a strategy, which a program cannot take. List its choices.`);
}

function checkShape(exported: unknown): asserts exported is Definition['strategy'] {
  if (exported === undefined) throw new InputError(`there is no default export. The least is: ${EXAMPLE}`);
  if (isMapping(exported) && 'exec' in exported) {
    checkWrapper(exported);
  } else if (!isMapping(exported) || typeof exported.create !== 'function') {
    throw new InputError(`the default export must be an object with a create function. The least is: ${EXAMPLE}`);
  }
  if (exported.params !== undefined && !isMapping(exported.params)) {
    throw new InputError(`params must be an object, as in { care: { default: 1 } }, not ${shown(exported.params)}.`);
  }
  if (exported.defaults !== undefined && typeof exported.defaults !== 'function') {
    throw new InputError(`defaults must be a function of the rules, not ${shown(exported.defaults)}.`);
  }
}

/** A bare `exec:` entrant, which has no parameters. */
export function programDefinition(exec: string): Definition {
  return readDefinition({ exec }, `exec:${exec}`);
}

/** Checks a default export. `origin` names it in messages, and stands in for a missing name. */
export function readDefinition(exported: unknown, origin: string): Definition {
  try {
    checkShape(exported);
    const params = Object.entries(exported.params ?? {});
    const definition = {
      name: typeof exported.name === 'string' && exported.name !== '' ? exported.name : origin,
      description: typeof exported.description === 'string' ? exported.description : '',
      params: Object.fromEntries(params.map(([name, declaration]) => [name, readDeclaration(name, declaration)])),
      strategy: exported,
      warnings: params.flatMap((entry) => unknownFields(...entry)).map((warning) => `In ${origin}, ${warning}`),
    };
    if ('exec' in exported) checkProgramParams(definition);
    return definition;
  } catch (error) {
    throw new InputError(`In ${origin}, ${messageOf(error)}`);
  }
}
