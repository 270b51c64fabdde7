import { Setup } from '../core/engine/setup.js';
import { matchObstacle } from '../core/kernel/coverage.js';
import { kernelFailure, withKernel } from '../core/kernel/instances.js';
import { FACT_MEANINGS } from '../core/language/fact-help.js';
import { FACTS, NUMBERS, SEATS, Use, type FactKey } from '../core/language/facts.js';
import { lineText } from '../core/playbook/line.js';
import type { Rules } from '../core/rules/rules.js';
import type { Bot } from '../core/strategy/types.js';
import { lanePlayerOf } from '../core/strategy/weighing-bot.js';
import type { Bundles, Player } from '../core/chunks/entrant.js';
import { loadPlayer } from '../node/entrants/load.js';
import { playbookOf } from '../node/entrants/playbooks.js';
import { printable, renderTable } from '../output/table.js';
import { gameText } from '../studies/input/cast.js';

/** What `capicu strategies` adds for a playbook. The last two are as in run.json. */
export interface PlaybookListing {
  /** As it would be typed in the working directory. */
  readonly base?: string;
  readonly lines: { readonly name: string; readonly weight: number; readonly text: string }[];
  readonly engine: 'kernel' | 'plain';
  readonly plainBecause?: string[];
}

function kernelObstacle(bot: Bot, setup: Setup): string | undefined {
  const player = matchObstacle(setup) ?? lanePlayerOf(bot);
  if (typeof player === 'string') return player;
  return withKernel(setup, (kernel) => {
    if (!kernel) return kernelFailure();
    return kernel.canPlay(player, setup) ? undefined : "its weights are too large for the kernel's sums";
  });
}

export async function playbookListing(
  player: Player,
  rules: Rules,
  bundles: Bundles,
  spell: (base: Player) => Promise<unknown>,
): Promise<PlaybookListing | undefined> {
  const playbook = playbookOf(player, bundles);
  if (!playbook) return undefined;
  const obstacle = kernelObstacle((await loadPlayer(player, bundles)).create({}, rules), new Setup(rules));
  return {
    base: playbook.basePlayer && String(await spell(playbook.basePlayer)),
    lines: playbook.lines.map((line) => ({ name: line.name, weight: line.weight, text: lineText(line) })),
    ...(obstacle ? { engine: 'plain', plainBecause: [obstacle] } : { engine: 'kernel' }),
  };
}

export function playbookText({ base, lines, plainBecause }: PlaybookListing, rules: Rules): string {
  const rows = [...(base === undefined ? [] : [`base ${base}`]), ...lines.map(({ text }) => text)];
  const verdict = plainBecause
    ? `In ${gameText(rules)} it runs in plain code, which is slower: ${plainBecause[0]}.`
    : `The kernel plays it in ${gameText(rules)}.`;
  return [...rows.map((row) => `  ${row}`), verdict].map(printable).join('\n');
}

export function factsListing(): { name: string; description: string; inBonuses: boolean; inPlaybooks: boolean }[] {
  return Object.entries(FACT_MEANINGS).map(([name, description]) => {
    const [use] = FACTS[name as FactKey];
    return { name, description, inBonuses: !!(use & Use.Bonus), inPlaybooks: !!(use & Use.Playbook) };
  });
}

export function factsText(): string {
  const facts = factsListing();
  const table = (heading: string, inPlaybooks: boolean): string =>
    renderTable(
      [heading, 'is'],
      facts.filter((fact) => fact.inPlaybooks === inPlaybooks).map(({ name, description }) => [name, description]),
    );
  const shared = facts.filter(({ inBonuses, inPlaybooks }) => inBonuses && inPlaybooks).map(({ name }) => name);
  return [
    table('in a playbook', true),
    [
      `NUMBER is one of ${NUMBERS.join(', ')}: what the tile is laid against, its other half, the highest other end,`,
      'and each number left open, in a line that says "for each end".',
      `SEAT is one of ${SEATS.join(', ')}. So open_next_lacks is a fact.`,
      "Held tiles are the seat's own, without the one being laid. Unseen tiles are in neither its hand nor the layout.",
    ].join('\n'),
    table('only in a bonus', false),
    `A bonus may also name ${shared.join(', ')}.`,
  ].join('\n\n');
}
