import type { EntryRecord } from "./wire.js";

export const notRunPrefix = "Not run: ";

/** A refusal by Docket, or a failure to reach it. */
export class DocketError extends Error {
  override name = "DocketError";

  constructor(
    /** One of the API's codes, such as `policy-denied`. */
    readonly code: string,
    readonly detail: string,
    /** The entry as it stands, where that is known. */
    readonly record?: EntryRecord,
  ) {
    super(`${code}: ${detail}`);
  }
}

/** A gated write did not run. Its message is written for the model, as the tool's result. */
export class NotRun extends DocketError {
  override name = "NotRun";
  override message = notRunPrefix + this.detail;

  /** Version 7 of the AI SDK gives the model this text, which would otherwise begin with the class's name. */
  override toString(): string {
    return this.message;
  }
}
