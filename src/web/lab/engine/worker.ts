import { expose } from 'comlink';
import { shippedPlaybookFor } from '../../../core/bots/shipped-playbooks.js';
import { bonusMistakes, faultsIn, playbookMistakes } from './check.js';
import { play, sample } from './hand.js';
import { addPlayed, addSample, begin, sampledReport, sampleEnd } from './ledger.js';

const services = {
  ...{ faultsIn, playbookMistakes, bonusMistakes, shippedPlaybookFor, play, sample },
  ...{ begin, addPlayed, addSample, sampleEnd, sampledReport },
};

export type LabServices = typeof services;

expose(services);
