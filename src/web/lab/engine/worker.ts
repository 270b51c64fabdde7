import { expose } from 'comlink';
import { faultsIn, fittedFor, mistakesIn } from './check.js';
import { play, sample } from './hand.js';
import { addPlayed, addSample, begin, sampledReport, sampleEnd } from './ledger.js';

const services = {
  ...{ faultsIn, fittedFor, mistakesIn, play, sample },
  ...{ begin, addPlayed, addSample, sampleEnd, sampledReport },
};

export type LabServices = typeof services;

expose(services);
