/** The queue's password, and the mark by which `node --watch` has a process send each import to its parent. */
const WITHHELD = ['CAPICU_QUEUE_PASSWORD', 'WATCH_REPORT_DEPENDENCIES'];

/** The environment of a thread, a process or a program that plays. */
export function playingEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.includes(name)));
}
