// Compiles the AssemblyScript kernel to a module that holds its bytes, so that nothing need be fetched or read to load it.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

/** Node 20's V8 inlines no WebAssembly, and a call that passes vectors spills them all. */
const INLINE_UP_TO = 600;

export async function buildKernel() {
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
  const { error } = await asc.main(['src/core/kernel/assembly/index.ts', '--outFile', 'kernel.wasm', ...flags], {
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
  const base64 = Buffer.from(module.emitBinary()).toString('base64');
  const source = `// Written by scripts/build-kernel.js.\nexport const KERNEL_BASE64: string = '${base64}';\n`;
  writeFileSync('src/core/kernel/bytes.ts', source);
}
