// Joins the threads' code into one module. V8 looks up a function at every call between modules, and checks a declared
// function's binding even where it has inlined it, but it trusts a `const`. esbuild would turn each `const` into `var`.
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';

const functionsAsConstants = {
  name: 'functions-as-constants',
  renderChunk(code) {
    const statements = this.parse(code).body;
    const text = ({ start, end }) => code.slice(start, end);
    const isFunction = ({ type }) => type === 'FunctionDeclaration';
    const hoisted = statements.filter(isFunction).map((node) => `const ${node.id.name} = ${text(node)};`);
    return [...hoisted, ...statements.filter((node) => !isFunction(node)).map(text), ''].join('\n');
  },
};

const isPackage = (id) => !id.startsWith('.') && !isAbsolute(id);

function bundle(input, file) {
  return build({
    input,
    platform: 'node',
    external: isPackage,
    plugins: [functionsAsConstants],
    output: { file },
  });
}

export async function buildThread() {
  await bundle('dist/src/core/kernel/start.js', 'dist/src/core/learning/models/kernel.js');
  await bundle('dist/src/studies/thread.js', 'dist/src/node/threads/thread.js');
  await bundle('dist/src/node/threads/process-main.js', 'dist/src/node/threads/process.js');
  await bundle('dist/src/node/training/play-shard.js', 'dist/src/node/training/thread.js');
}

/** Node takes longer to find and link a few hundred small modules than a short match takes to play. */
export function buildCommand() {
  return build({
    input: 'dist/src/cli/main.js',
    platform: 'node',
    external: isPackage,
    output: { dir: 'dist/src/cli', chunkFileNames: 'parts/[name].js' },
  });
}
