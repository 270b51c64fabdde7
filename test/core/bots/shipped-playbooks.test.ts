import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { playbook } from '../../../dist/src/bots.js';
import { shippedPlaybookFor } from '../../../dist/src/core/bots/shipped-playbooks.js';
import { PRESET_NAMES } from '../../../dist/src/core/rules/presets.js';
import { weighingOf } from '../../../dist/src/core/strategy/weighing-bot.js';
import { readPlaybook, readRules } from '../../../dist/src/game.js';
import { ROOT } from '../../support/cli.js';

test.each(PRESET_NAMES)("in %s, the lines that a page unpacks are the shipped file's", (preset) => {
  const rules = readRules(preset);
  const text = readFileSync(join(ROOT, 'strategies/playbooks', `${shippedPlaybookFor(rules)}.playbook`), 'utf8');
  const [packed, written] = [playbook, readPlaybook(text)].map(
    (strategy) => weighingOf(strategy.create({}, rules)).lines,
  );
  expect([packed.shape.key, packed.weights]).toEqual([written.shape.key, written.weights]);
});
