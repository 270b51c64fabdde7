import { savedFacts, type Resuming } from '../input/saved-names.js';

/** Whether the run to resume is one of 0.3.0's, whose games were all played after one training. It goes on that way. */
export function resumesOneTraining(options: Resuming, baseDir?: string): boolean {
  const facts = savedFacts(options, baseDir).map(([name]) => name);
  return facts.includes('adapt') && !facts.includes('trainings');
}
