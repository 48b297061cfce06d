import { hostname } from 'node:os'

/** A token for one claim on a row. It names the process, so that others can tell when the claim is abandoned. */
export const newClaim = () => `${hostname()} ${process.pid} ${crypto.randomUUID()}`

/** True only when the claimant ran on this machine and has ended. */
export function isAbandoned(claim: string): boolean {
  const [host, pid] = claim.split(' ')
  if (host !== hostname()) return false
  try {
    process.kill(Number(pid), 0)
    return false
  } catch {
    // Gone, or the id now belongs to another user's process.
    return true
  }
}
