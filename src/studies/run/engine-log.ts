import { fallbackWarning } from '../../core/kernel/instances.js';
import type { Engines } from '../../core/chunks/batch.js';

/** What run.json says of the engines. A run that has played nothing says nothing. */
export interface EngineSummary {
  readonly engine?: 'kernel' | 'plain' | 'both';
  readonly plainBecause?: readonly string[];
}

/** Gathers which engines played a run's chunks, and warns once if the kernel could not start. */
export class EngineLog {
  private usedKernel = false;
  private hasWarned = false;
  private readonly reasons = new Set<string>();
  private readonly thinking = new Map<string, number>();

  constructor(private readonly warn?: (text: string) => void) {}

  add({ kernel, plain, failure }: Engines): void {
    this.usedKernel ||= kernel;
    for (const reason of plain) this.reasons.add(reason);
    if (failure === undefined || this.hasWarned) return;
    this.hasWarned = true;
    this.reasons.add(failure);
    this.warn?.(fallbackWarning(failure));
  }

  addThinking(seconds: Readonly<Record<string, number>>): void {
    for (const [label, more] of Object.entries(seconds))
      this.thinking.set(label, (this.thinking.get(label) ?? 0) + more);
  }

  /** By label, unless the kernel played every game. */
  get thinkingSeconds(): Record<string, number> | undefined {
    return this.thinking.size > 0 ? Object.fromEntries(this.thinking) : undefined;
  }

  get summary(): EngineSummary {
    if (this.reasons.size === 0) return this.usedKernel ? { engine: 'kernel' } : {};
    return { engine: this.usedKernel ? 'both' : 'plain', plainBecause: [...this.reasons] };
  }
}
