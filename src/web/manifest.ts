/** A strategy or model that `capicu play` was given with `--with`. */
export interface Guest {
  readonly label: string;
  readonly description?: string;
  /** Its module, as an address from the page's. */
  readonly url: string;
}

/** What `capicu play` tells the page, in table.json. */
export interface Manifest {
  /** The rules that the page offers first, where the command named any. */
  readonly rules?: object;
  readonly records?: { readonly name: string; readonly url: string };
  /** The usual port, if it was in use and the table had to take another. */
  readonly busyPort?: number;
  readonly guests: readonly Guest[];
}

/** A model.json, parsed. */
export interface ModelPlan {
  readonly model: object;
}

/** A strategy with the values that were typed for it. The others wait for the rules. */
export interface StrategyPlan {
  readonly name: string;
  /** Its place in `GuestModule.files`. Without that or a playbook, it is the built-in of that name. */
  readonly file?: number;
  /** A playbook's lines. Its base is among the values. */
  readonly playbook?: string;
  readonly values: Readonly<Record<string, number | boolean | Plan>>;
  /** By parameter, what each of its defaults that names a file stands for. */
  readonly named: Readonly<Record<string, Readonly<Record<string, Plan>>>>;
}

/** Text is as `game.ask` and parameters take it, and names no file. */
export type Plan = string | ModelPlan | StrategyPlan;

/** What the module at a guest's `url` exports. */
export interface GuestModule {
  readonly plan: Plan;
  /** Each runs a strategy file, which imports capicu's modules from `host`, and gives its default export. */
  readonly files: readonly ((host: (module: string) => object) => Promise<unknown>)[];
  /** By line of the module, the user's file and line that it came from. */
  readonly places: Readonly<Record<number, string>>;
}
