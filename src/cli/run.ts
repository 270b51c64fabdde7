import { InputError } from '../core/text/errors.js';
import { readExperiment } from '../studies/input/experiment.js';
import { learnStudy } from '../studies/learn/learn.js';
import { matchStudy } from '../studies/match/match.js';
import { tournamentStudy } from '../studies/tournament/tournament.js';
import { tuneStudy } from '../studies/tune/tune.js';
import { variantsStudy } from '../studies/variants/variants.js';
import { worthStudy } from '../studies/worth/worth.js';
import type { Command } from './command.js';
import { OUTPUT_OPTIONS, runAndPrint, typeableOptions } from './study-command.js';

const STUDIES = [matchStudy, tournamentStudy, variantsStudy, tuneStudy, worthStudy, learnStudy];

export const runCommand: Command = {
  usage: 'run [file]',
  summary: 'Run the study that an experiment file describes',
  // Where studies share an option, the first one's help is shown.
  options: {
    ...STUDIES.reduce((all, { options }) => ({ ...all, ...typeableOptions(options), ...all }), {}),
    ...OUTPUT_OPTIONS,
  },
  examples: [
    ['capicu run bonuses.yaml', 'As the file says'],
    ['capicu run bonuses.yaml --games 1000 --rule target=300 --no-per-game', "Options given here win over the file's"],
  ],
  async run([path], options) {
    if (!path) throw new InputError('Name an experiment file: capicu run FILE.');
    const { study, run } = readExperiment(path, STUDIES);
    const foreign = Object.keys(options).find((name) => !(name in study.options || name in OUTPUT_OPTIONS));
    if (foreign) throw new InputError(`${path} runs ${study.name}, which has no --${foreign}. Leave it out.`);
    await runAndPrint({ ...study, run }, ['run', path], options);
  },
};
