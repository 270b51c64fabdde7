import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isMapping } from '../../core/text/values.js';
import { CHECKPOINT, fieldsOf } from '../../node/store/checkpoint-file.js';
import type { Resuming } from '../shared/saved-names.js';

/** Whether the run to resume is one of 0.3.0's, whose games were all played after one training. It goes on that way. */
export function resumesOneTraining({ out, resume }: Resuming, baseDir = '.'): boolean {
  if (!resume || out === undefined) return false;
  const path = resolve(baseDir, out, CHECKPOINT);
  if (!existsSync(path)) return false;
  const { checkpoint } = fieldsOf(readFileSync(path));
  const identity = isMapping(checkpoint) && checkpoint.identity;
  return isMapping(identity) && 'adapt' in identity && !('trainings' in identity);
}
