import { array, check, custom, object, optional, pipe, transform, unknown } from 'valibot';
import { AUTO } from '../learning/shipped.js';
import { InputError, messageOf, shown } from '../text/errors.js';
import { suggestion } from '../text/names.js';
import { mustBe, read, worded, type Message, type Schema } from '../text/schema.js';
import { anyText, isMapping, mapping } from '../text/values.js';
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

const TYPES = ['number', 'integer', 'boolean', 'choice', 'strategy', 'model'];
const FIELDS = ['type', 'default', 'min', 'max', 'integer', 'choices', 'tune', 'description'];
const EXAMPLE = 'export default { create: () => ({ choose: (view) => view.move(0) }) }';
const NO_CREATE = `the default export must be an object with a create function. The least is: ${EXAMPLE}`;

const FINITE = custom<number>(Number.isFinite);
const CHOICE = custom<Choice>((value) => ['string', 'boolean'].includes(typeof value) || Number.isFinite(value));
const WORDS = optional(
  pipe(
    unknown(),
    transform((value) => (typeof value === 'string' ? value : '')),
  ),
  '',
);
const callable = (message: Message): Schema<unknown> => custom((value) => typeof value === 'function', message);
const COMMON = {
  name: WORDS,
  description: WORDS,
  params: optional(mapping(mustBe('params', 'an object, as in { care: { default: 1 } }')), {}),
  defaults: optional(callable(mustBe('defaults', 'a function of the rules'))),
};
const MODULE = pipe(mapping(NO_CREATE), object({ create: callable(NO_CREATE), ...COMMON }, NO_CREATE));
const PROGRAM = object({
  create: optional(custom(() => false, 'the default export has both create and exec. Keep one.')),
  exec: worded(
    pipe(
      anyText(),
      check((command) => command.trim() !== ''),
    ),
    mustBe('exec', "a command, such as 'python3 bot.py'"),
  ),
  ...COMMON,
});

function readKind(name: string, fields: Fields): Pick<Declared, 'type' | 'min' | 'max' | 'choices'> {
  const implied = typeof fields.default === 'string' ? 'strategy' : typeof fields.default;
  const type = fields.choices !== undefined ? 'choice' : fields.integer === true ? 'integer' : (fields.type ?? implied);
  if (type === 'strategy' || type === 'model') return { type };
  if (type === 'boolean') return { type: 'choice', choices: [false, true] };
  if (type === 'choice') {
    const message = `the choices of ${name} must be a list of words, numbers or booleans, such as ['low', 'high'].`;
    return {
      type,
      choices: read(
        worded(
          pipe(
            array(CHOICE),
            check((choices) => choices.length > 0),
          ),
          message,
        ),
        fields.choices,
      ),
    };
  }
  const [min, max] = Object.entries({ min: -Infinity, max: Infinity }).map(([key, none]) =>
    fields[key] === none
      ? undefined
      : read(optional(worded(FINITE, mustBe(`the ${key} of ${name}`, 'a number'))), fields[key]),
  );
  if (min !== undefined && max !== undefined && min > max) {
    throw new InputError(`the min of ${name}, ${min}, is above its max, ${max}.`);
  }
  return { type: type === 'integer' ? 'integer' : 'number', min, max };
}

function readDeclaration(name: string, declaration: unknown): Declared {
  if (!/^[^\s,:+=()]+$/.test(name)) {
    throw new InputError(`the parameter ${shown(name)} needs a name without spaces or any of , : + = ( ).`);
  }
  const noDefault: Message = ({ input }) =>
    `${name} needs a default that is a number, a boolean or text, not ${shown(input)}. ` +
    `Declare it as in ${name}: { default: 1, min: 0, max: 2 }.`;
  const noType: Message = ({ input }) =>
    `${name} has the unknown type ${shown(input)}. ${suggestion(String(input), TYPES)}`;
  const entries = {
    default: worded(CHOICE, noDefault),
    type: optional(custom((type) => TYPES.includes(type as string), noType)),
    description: WORDS,
  };
  const given = isMapping(declaration) ? declaration : { default: declaration };
  const fields = given.type === 'model' ? { ...given, default: given.default ?? AUTO } : given;
  const { default: initial, description } = read(object(entries, noDefault), fields);
  const kind = readKind(name, fields);
  return {
    ...kind,
    default: readValue(`the default of ${name}`, kind, initial),
    tune: fields.tune !== false,
    description,
  };
}

function unknownFields(name: string, declaration: unknown): string[] {
  return Object.keys(isMapping(declaration) ? declaration : {})
    .filter((key) => !FIELDS.includes(key))
    .map((key) => `${shown(key)} in the parameter ${name} is ignored. ${suggestion(key, FIELDS)}`);
}

function checkProgramParams({ params }: Definition): void {
  for (const [name, { type }] of Object.entries(params)) {
    if (type === 'strategy' || type === 'model')
      throw new InputError(`${name} is a ${type}, which a program cannot take. List its choices.`);
  }
}

/** A bare `exec:` entrant, which has no parameters. */
export function programDefinition(exec: string): Definition {
  return readDefinition({ exec }, `exec:${exec}`);
}

/** Checks a default export. `origin` names it in messages, and stands in for a missing name. */
export function readDefinition(exported: unknown, origin: string): Definition {
  try {
    if (exported === undefined) throw new InputError(`there is no default export. The least is: ${EXAMPLE}`);
    const isProgram = isMapping(exported) && 'exec' in exported;
    const stated = isProgram ? read(PROGRAM, exported) : read(MODULE, exported);
    const params = Object.entries(stated.params);
    const definition = {
      name: stated.name || origin,
      description: stated.description,
      params: Object.fromEntries(params.map(([name, declaration]) => [name, readDeclaration(name, declaration)])),
      strategy: exported as Definition['strategy'],
      warnings: params.flatMap((entry) => unknownFields(...entry)).map((warning) => `In ${origin}, ${warning}`),
    };
    if (isProgram) checkProgramParams(definition);
    return definition;
  } catch (error) {
    throw new InputError(`In ${origin}, ${messageOf(error)}`);
  }
}
