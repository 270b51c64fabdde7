/** A bot broke the interface. The message completes a sentence that begins with its name; the cause says more. */
export class Foul extends Error {}
