import { nodeCrypto } from '../../store/crypto.ts'
import { liveGrantKeys } from '../../store/accounts.ts'
import type { LocalContext } from './driver.ts'
import type { Login } from './login.ts'

/** `<client>:<person>`. A person's own clients count as one, since Google keeps one grant per project. */
export function grantKey(login: Login, subject = ''): string | null {
  if (login.type !== 'oauth') return null
  const client = nodeCrypto().hash('sha256', `${login.server.issuer} ${login.client.own ? '' : login.client.id}`)
  return `${client}:${subject}`
}

const mayBeShared = (a: string, b: string) =>
  a === b || (a.endsWith(':') && b.startsWith(a)) || (b.endsWith(':') && a.startsWith(b))

/** Revokes a login that no account holds any longer, unless a live account stands on the same grant. It never throws. */
export async function releaseGrant(
  { store, network, report }: LocalContext,
  login: Login | undefined,
  key: string | null,
): Promise<void> {
  if (login?.type !== 'oauth' || key === null) return
  try {
    if ((await liveGrantKeys(store.engine)).some((live) => mayBeShared(live, key))) return
    const { revokeLogin } = await import('./oauth/tokens.ts')
    await revokeLogin(network.fetch, login)
  } catch (error) {
    report(error)
  }
}
