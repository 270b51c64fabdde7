// capicu/game. Nothing here imports from Node, so it loads in a page or a Web Worker.
export { readPlaybook } from './core/bots/read-playbook.js';
export { collectWarnings } from './core/bots/warnings.js';
export type { Advice, AdviceOptions } from './core/game/advice.js';
export type { GameEvent } from './core/game/events.js';
export type { Game, TurnOptions } from './core/game/game.js';
export { layoutOf } from './core/game/layout-of.js';
export type { MoveRow } from './core/game/move-rows.js';
export type { PositionOptions } from './core/game/position-input.js';
export { position, type Position } from './core/game/position.js';
export { loadGame, newGame, type LoadGameOptions, type NewGameOptions } from './core/game/start.js';
export { readModel } from './core/learning/model-file.js';
export { loadModels } from './core/learning/shipped.js';
export type { GameRecord, PartialRecord, RoundRecord } from './core/records/record.js';
export { readRecords, type RecordEntry } from './core/records/text.js';
export { presets, switches } from './core/rules/listings.js';
export { readRules } from './core/rules/rules.js';
export { InputError, RunError } from './core/text/errors.js';
export * from './core/strategy/index.js';
