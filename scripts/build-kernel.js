// Compiles the AssemblyScript kernels to modules that hold their bytes, so that nothing need be fetched or read.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

/** Node 20's V8 inlines no WebAssembly, and a call that passes vectors spills them all. */
const INLINE_UP_TO = 600;

/** The kernel calls generated code through a table, and shares with it the memory below `Address.End`. */
const SHARED = ['--importTable', '--memoryBase', '20480'];

/** By the module that it becomes: each entry, the name of its bytes, and any flags of its own. */
const MODULES = {
  'src/core/kernel/bytes.ts': [
    'src/core/kernel/assembly/index.ts',
    'KERNEL_BASE64',
    [...SHARED, '--use', 'SPINNERS=0'],
  ],
  'src/core/kernel/spinner-bytes.ts': [
    'src/core/kernel/assembly/index.ts',
    'SPINNER_KERNEL_BASE64',
    [...SHARED, '--use', 'SPINNERS=1'],
  ],
  'src/core/fitting/bytes.ts': ['src/core/fitting/assembly/sums.ts', 'SUMS_BASE64'],
  'src/core/network/play-bytes.ts': ['src/core/network/assembly/play.ts', 'PLAY_BASE64'],
  'src/core/learning/train-bytes.ts': ['src/core/learning/assembly/train.ts', 'TRAIN_BASE64'],
};

async function compile(entry, ownFlags = []) {
  let compiled;
  const flags = [
    '--enable',
    'simd',
    '--runtime',
    'stub',
    '--use',
    'abort=',
    '--noAssert',
    '--disableWarning',
    '112',
    '-O3',
  ];
  const { error } = await asc.main([entry, '--outFile', 'kernel.wasm', ...flags, ...ownFlags], {
    stderr: process.stderr,
    writeFile: (_, bytes) => (compiled = bytes),
  });
  if (error) process.exit(1); // the compiler has said why

  const { SIMD128, NontrappingFPToInt, SignExt, BulkMemory, BulkMemoryOpt, MutableGlobals } = binaryen.Features;
  const module = binaryen.readBinaryWithFeatures(
    compiled,
    SIMD128 | NontrappingFPToInt | SignExt | BulkMemory | BulkMemoryOpt | MutableGlobals,
  );
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(INLINE_UP_TO);
  module.optimize();
  return Buffer.from(module.emitBinary()).toString('base64');
}

export async function buildKernel() {
  for (const [file, [entry, name, flags]] of Object.entries(MODULES)) {
    writeFileSync(
      file,
      `// Written by scripts/build-kernel.js.\nexport const ${name}: string = '${await compile(entry, flags)}';\n`,
    );
  }
}
