import type { Definition } from '../../core/bots/definition.js';
import { checkBuiltInBase } from '../../core/bots/read-playbook.js';
import { playbookFault, type Playbook } from '../../core/playbook/playbook.js';
import { noBase } from '../../core/strategy/playbook-strategy.js';
import { InputError } from '../../core/text/errors.js';
import { checkNesting, MAX_NESTING } from './input.js';

/** The way from an entrant to a strategy within it, through parameters, best.json files and bases. */
export class Trail {
  constructor(
    readonly depth = 0,
    /** Within a base: the playbooks whose own `base` lines led here. */
    private readonly playbooks?: readonly string[],
  ) {
    checkNesting(depth);
  }

  deeper(): Trail {
    return new Trail(this.depth + 1, this.playbooks);
  }

  /** `path` is the playbook whose `base` line is followed, unless another base was typed for it. */
  toBase(path?: string): Trail {
    const playbooks = this.playbooks ?? [];
    if (path !== undefined && playbooks.includes(path)) {
      const circle = [...playbooks.slice(playbooks.indexOf(path)), path].join(', then ');
      throw new InputError(`the bases go in a circle: ${circle}. Give one of them another base, or none.`);
    }
    if (this.depth === MAX_NESTING) {
      throw new InputError(`bases go at most ${MAX_NESTING} deep. Put the lines of some of them in one file.`);
    }
    return new Trail(this.depth + 1, playbooks.concat(path ?? []));
  }

  checkBuiltIn(definition: Definition): void {
    if (this.playbooks) checkBuiltInBase(definition);
  }

  /** A playbook is data, so code that its base names is refused before any of it runs. */
  refuseAsBase(name: string): void {
    if (this.playbooks) throw new InputError(noBase(name));
  }
}

/** `error` at the `base` line of the playbook at `path`, unless it has its place in a playbook already. */
export function atBase(path: string, { base }: Playbook, error: unknown): unknown {
  if (!(error instanceof InputError) || /^[^\n]*?\.playbook:\d+:\d+: /i.test(error.message)) return error;
  return new InputError(playbookFault(path, base!, error.message).message);
}
