import type { Routine } from './generator/graph.js';
import { compile, exportsOf, type Memory, type Table } from './web-assembly.js';

/** The generated routines that one kernel calls, through its table. */
export class Routines {
  private readonly runs = new WeakMap<Routine, unknown>();
  private readonly linked: Routine[] = [];

  constructor(
    private readonly table: Table,
    private readonly memory: Memory,
  ) {}

  link(place: number, routine: Routine): void {
    if (this.linked[place] === routine) return;
    if (!this.runs.has(routine)) {
      this.runs.set(
        routine,
        exportsOf<{ run: unknown }>(compile(routine.bytes), { kernel: { memory: this.memory } }).run,
      );
    }
    this.table.set(place, this.runs.get(routine));
    this.linked[place] = routine;
  }
}
