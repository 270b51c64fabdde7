import { NO_WEIGHTS } from '../playbook/features.js';
import { MAX_WEIGHT, ruleOf, termOf } from '../playbook/line.js';
import { playbookFault, type Playbook } from '../playbook/playbook.js';
import { added, shapeOf, type Weighing } from '../playbook/weighing.js';
import { shown } from '../text/errors.js';
import type { Bot, Param, Strategy } from './types.js';
import { chooserBy, weighingOf } from './weighing-bot.js';

/** `create` is called for each seat of each game, so a playbook remembers this many sets of weights. */
const REMEMBERED = 16;

interface Made {
  readonly weights: readonly number[];
  readonly base: Weighing | undefined;
  readonly choose: Bot['choose'];
}

/** The parameter that holds a playbook's base. No line's name has an underscore. */
export function baseParam({ lines }: Playbook): string {
  return lines.some(({ name }) => name === 'base') ? 'base_bot' : 'base';
}

/** Why a bot cannot be a base. */
export function noBase(name: string | undefined): string {
  const fix = 'A base is a bot such as heuristic, greedy or pip-dump, another playbook, or a best.json of one.';
  return `${shown(name)} does not go by weights or lines. ${fix}`;
}

/** Each line's weight is a parameter, and so is the base. `file` names it in messages. */
export function playbookStrategy(playbook: Playbook, file?: string): Strategy {
  const { lines, base } = playbook;
  const shape = shapeOf(lines.map(termOf));
  const baseKey = baseParam(playbook);
  const params = lines.map((line): [string, Param] => [
    line.name,
    { type: 'integer', default: line.weight, min: -MAX_WEIGHT, max: MAX_WEIGHT, description: ruleOf(line).trim() },
  ]);
  if (base) params.push([baseKey, { type: 'strategy', default: base.entrant, description: 'Its score is added' }]);
  const recent: Made[] = [];

  function chooserFor(weights: number[], under: Weighing | undefined): Bot['choose'] {
    let made = recent.find((each) => each.base === under && each.weights.every((weight, at) => weight === weights[at]));
    if (!made) {
      const own = { shape, weights };
      const choose = chooserBy({
        features: under?.features ?? NO_WEIGHTS,
        lines: under ? added(own, under.lines) : own,
      });
      if (recent.unshift((made = { weights, base: under, choose })) > REMEMBERED) recent.pop();
    }
    return made.choose;
  }

  return {
    name: file ?? 'playbook',
    description: `A playbook of ${lines.length} ${lines.length === 1 ? 'line' : 'lines'}`,
    params: Object.fromEntries(params),
    create(values, rules) {
      const strategy = base && (values[baseKey] as Strategy);
      const under = strategy && weighingOf(strategy.create({}, rules));
      if (strategy && !under) throw playbookFault(file, base, noBase(strategy.name));
      return {
        choose: chooserFor(
          lines.map(({ name }) => values[name] as number),
          under,
        ),
      };
    },
  };
}
