import { layoutOf, readRules } from 'capicu/game';
import { expose } from 'comlink';
import { advise, advisePosition, weigh } from './analysis.js';
import { catalog } from './catalog.js';
import { start, step } from './games.js';
import { checkedRecord, openRecords } from './library.js';
import { tally } from './scorekeeper.js';
import { story } from './story.js';

const services = {
  ...{ catalog, readRules, start, step, story, layoutOf, tally },
  ...{ openRecords, checkedRecord, advise, advisePosition, weigh },
};

export type Services = typeof services;

expose(services);
