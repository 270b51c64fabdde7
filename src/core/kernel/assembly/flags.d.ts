/** scripts/build-kernel.js compiles the kernel with 0 and with 1 here, so that neither kind of layout pays for the other. */
declare const SPINNERS: bool;
