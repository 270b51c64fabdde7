import { Bits, Image, Width } from './assembly/shape.js';
import type { Layers } from './weights.js';

/** The policy's weights, laid out as the kernels read them. */
export function imageOf(weights: Int16Array, { second, biases, last }: Layers): Int16Array {
  const image = new Int16Array(Image.Length / 2);
  const words = new Int32Array(image.buffer);
  image.set(weights.subarray(0, second));
  for (let unit = 0; unit < Width.Second; unit++) {
    for (let input = 0; input < Width.Policy; input++) {
      const pair = (input >> 1) * Width.Second + unit;
      image[Image.Second / 2 + 2 * pair + (input & 1)] = weights[second + input * Width.Second + unit];
    }
    words[Image.Biases / 4 + unit] = weights[biases + unit] << Bits.First;
    words[Image.Last / 4 + unit] = weights[last + unit];
  }
  return image;
}
