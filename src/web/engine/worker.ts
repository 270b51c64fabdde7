import { expose } from 'comlink';
import { advise, advisePosition, weigh } from './analysis.js';
import { catalog, checkRules } from './catalog.js';
import { start, step } from './games.js';
import { checkedRecord, openRecords } from './library.js';
import { tally } from './scorekeeper.js';
import { layoutAfter, story } from './story.js';

const services = {
  ...{ catalog, checkRules, start, step, story, layoutAfter, tally },
  ...{ openRecords, checkedRecord, advise, advisePosition, weigh },
};

export type Services = typeof services;

expose(services);
