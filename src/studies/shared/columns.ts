export * from '../../core/stats/columns.js';
