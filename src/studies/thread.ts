// A playing thread, with the studies' errands. The build joins it and all that it imports into one file.
import type { JobResult } from '../node/threads/job.js';
import { perform, type Task } from '../node/threads/thread-main.js';
import { adviseTask } from './advise/advise-task.js';
import { weighTask } from './analyze/weigh-task.js';
import { fitTask } from './run/fit-task.js';
import { sampleTask } from './worth/sample-task.js';

export default (task: Task): Promise<JobResult> =>
  perform(task, { advise: adviseTask, weigh: weighTask, worth: sampleTask, fit: fitTask });
