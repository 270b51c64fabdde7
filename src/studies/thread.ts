// A playing thread, with the studies' errands. The build joins it and all that it imports into one file.
import { serve } from '../node/threads/thread-main.js';
import { adviseTask } from './advise/advise-task.js';
import { weighTask } from './analyze/weigh-task.js';

serve({ advise: adviseTask, weigh: weighTask });
