import { appendFileSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { AppError, type Failure, toFailure } from '../../shared/errors.ts'
import { profileProblems } from '../../shared/problems/profile.ts'

const MAX_BYTES = 2 ** 20
// Anything long and unbroken may be a token; so may whatever follows one of these words.
const SECRET = /(?<=(bearer|basic|token|secret|password|code|key)["']?[ =:]+["']?)[^\s"'&,]{6,}|[\w+=-]{32,}/gi

export const redact = (text: string) => text.replace(SECRET, '[redacted]')

export function describe(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return String(error)
  const cause = error.cause !== undefined && depth < 5 ? `\ncaused by ${describe(error.cause, depth + 1)}` : ''
  return (error.stack ?? error.message) + cause
}

/** Code is loaded when it is first needed, and an upgrade may have taken it away by then. */
const isMissingModule = (thrown: unknown) =>
  thrown instanceof Error && 'code' in thrown && /^(ERR_)?MODULE_NOT_FOUND$/.test(String(thrown.code))

/** Turns anything thrown into a failure to show, and logs it when it was not foreseen. */
export type Report = (thrown: unknown) => Failure

export function reportTo(folder: string): Report {
  const path = join(folder, 'switchboard.log')
  return (thrown) => {
    if (thrown instanceof AppError) return thrown.failure
    try {
      appendFileSync(path, `${new Date().toISOString()} ${redact(describe(thrown))}\n`, { mode: 0o600 })
      if (statSync(path).size > MAX_BYTES) renameSync(path, `${path}.1`)
    } catch {
      // A full disk must not hide the failure itself.
    }
    return toFailure(isMissingModule(thrown) ? profileProblems.programReplaced() : thrown)
  }
}
