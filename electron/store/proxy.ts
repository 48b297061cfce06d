import { networkProblems } from '../../shared/problems/network.ts'
import type { Profile, ProfileWithConfigReader } from './index.ts'

type Keeper = Pick<ProfileWithConfigReader, 'config' | 'vault'>

const SECRET_ID = 'proxy'

/** A password goes only to the address that it was typed with. */
interface ProxyLogin {
  address: string
  password: string
}

/** People paste a login as it is, or percent-encoded. */
function encoded(text: string): string {
  try {
    return encodeURIComponent(decodeURIComponent(text))
  } catch {
    return encodeURIComponent(text)
  }
}

/** The scheme may be missing, and a password may hold any character. */
function parse(typed: string): ProxyLogin {
  const [, scheme = 'http', user = '', password = '', host] =
    /^(?:(\w+):\/\/)?(?:([^:]*)(?::(.*))?@)?([^@]*)$/s.exec(typed) ?? []
  const url = URL.parse(`${scheme}://${host}`)
  if (!url || !/^https?:$/.test(url.protocol)) throw networkProblems.badProxy()
  url.username = encoded(user)
  return { address: url.href.replace(/\/$/, ''), password: encoded(password) }
}

/** The proxy in config.yaml, without a password that was written there by hand. */
export function shownProxy({ config }: Keeper): string {
  const { proxy } = config.read().network
  return proxy ? parse(proxy).address : ''
}

async function currentLogin({ config, vault }: Keeper): Promise<ProxyLogin | undefined> {
  const { proxy } = config.read().network
  if (!proxy) return undefined
  const written = parse(proxy)
  if (written.password || !written.address.includes('@')) return written
  const kept = (await vault.read<ProxyLogin>(SECRET_ID))?.value
  return kept?.address === written.address ? kept : written
}

/** The proxy in config.yaml, with its password. */
export async function configuredProxy(keeper: Keeper): Promise<string | undefined> {
  const login = await currentLogin(keeper)
  return login?.password ? login.address.replace('@', `:${login.password}@`) : login?.address
}

/** The password goes to the vault and the rest to config.yaml. Saving the address as it is shown keeps its password. */
export async function saveProxy(keeper: Pick<Profile, 'config' | 'vault'>, typed: string): Promise<void> {
  const given = typed ? parse(typed) : undefined
  const login = given?.address === shownProxy(keeper) && !given.password ? await currentLogin(keeper) : given
  if (login?.password) await keeper.vault.write(SECRET_ID, login)
  else await keeper.vault.remove(SECRET_ID)
  keeper.config.set({ 'network.proxy': login?.address ?? null })
}
