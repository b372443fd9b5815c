/** In the order of C's trp_status, from 1. */
export const ERROR_CODES = [
  'argument',
  'memory',
  'io',
  'truncated',
  'corrupt',
  'unsupported',
  'limit',
  'not-found',
  'graphics',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** Programs branch on the code, and people read the message. */
export class TroupeError extends Error {
  override readonly name = 'TroupeError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
