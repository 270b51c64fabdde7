/** What a module exports for its memory, and for a place in it. */
export type Memory = { readonly buffer: ArrayBuffer };
export type Address = { readonly value: number };
export type Table = { set(place: number, run: unknown): void };

/** Node has it, but its types come only with a browser's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
  Table: new (shape: { element: 'anyfunc'; initial: number }) => Table;
};

export function compile(bytes: Uint8Array): object {
  return new WebAssembly.Module(bytes);
}

export function exportsOf<Exports>(module: object, imports: object): Exports {
  return new WebAssembly.Instance(module, imports).exports as Exports;
}

export function newTable(size: number): Table {
  return new WebAssembly.Table({ element: 'anyfunc', initial: size });
}
