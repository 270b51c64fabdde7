import { modelText, readModel } from '../../core/learning/model-file.js';
import type { Model } from '../../core/learning/model.js';
import type { Course, Trainer } from '../../core/learning/trainer.js';
import { writtenRules } from '../../core/rules/rules.js';
import { hashOf, unusable } from './checkpoint-file.js';
import type { RunFolder } from './folder.js';
import { readSealed, writeSealed } from './sealed-file.js';

const FORMAT = 1;
const KEY_DIGITS = 12;

/**
 * A course's checkpoints: the model at the end of each stage, and the trainer's state within the next. Their names
 * come from the course, so no other finds them.
 */
export class TrainingFiles {
  private readonly prefix: string;

  constructor(
    private readonly folder: RunFolder,
    { rules, seed, rounds, from }: Course,
  ) {
    const key = hashOf(JSON.stringify([writtenRules(rules), seed, rounds, from && modelText(from)]));
    this.prefix = `checkpoint-training-${key.slice(0, KEY_DIGITS)}`;
  }

  modelAt(step: number): Model | undefined {
    const bytes = this.read(`${this.prefix}-${step}.bin`);
    return bytes && readModel(bytes.toString());
  }

  saveModel(step: number, model: Model): Promise<void> {
    return this.write(`${this.prefix}-${step}.bin`, Buffer.from(modelText(model)));
  }

  /** Brings `trainer` to where it was saved, unless that is past step `latest`. */
  restore(trainer: Trainer, latest: number): void {
    const bytes = this.read(`${this.prefix}.bin`);
    if (!bytes || bytes.readUInt32LE() > latest) return;
    let at = Uint32Array.BYTES_PER_ELEMENT;
    for (const part of trainer.state) at += bytes.copy(bytesOf(part), 0, at);
    if (at !== bytes.length) throw unusable(this.folder, `${this.prefix}.bin`, 'holds another shape of network');
    trainer.stepsDone = bytes.readUInt32LE();
  }

  saveState({ stepsDone, state }: Trainer): Promise<void> {
    return this.write(`${this.prefix}.bin`, Buffer.concat([Uint32Array.of(stepsDone), ...state].map(bytesOf)));
  }

  dropState(): void {
    this.folder.remove(`${this.prefix}.bin`);
  }

  private write(name: string, bytes: Uint8Array): Promise<void> {
    return writeSealed(this.folder, name, FORMAT, bytes);
  }

  private read(name: string): Buffer | undefined {
    return readSealed(this.folder, name, FORMAT);
  }
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
