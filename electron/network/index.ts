import type { Dispatcher } from 'undici'
import { getProxyForUrl } from 'proxy-from-env'
import { isLoopback } from '../../shared/urls.ts'
import { networkFailure } from './failures.ts'

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>

export interface ProxySources {
  /** The proxy in config.yaml. */
  configured(): Promise<string | undefined> | string | undefined
  /** The operating system's choice for an address, where the door can ask for it. */
  system?: (url: string) => Promise<string | null>
}

const SLEEP_MS = 5000

/** On Linux it grows during a sleep, when timers stand still, and with them those that retire idle sockets. */
const clockLead = () => Date.now() - process.uptime() * 1000

/** All traffic leaves through here, so that it honours the proxy and the system's trust store. */
export class Network {
  readonly #proxies: ProxySources
  readonly #dispatchers = new Map<string | null, Dispatcher>()
  #http: Promise<typeof import('./http.ts')> | undefined
  #clockLead = clockLead()

  constructor(proxies: ProxySources) {
    this.#proxies = proxies
  }

  /** As the standard `fetch`, but it rejects with an `AppError` that names the cause. */
  readonly fetch: Fetch = async (address, init) => {
    const url = typeof address === 'string' ? new URL(address) : address
    const proxy = await this.proxyFor(url)
    const http = await (this.#http ??= import('./http.ts'))
    this.#noticeSleep()
    const dispatcher = this.#dispatchers.getOrInsertComputed(proxy, http.createDispatcher)
    try {
      return await http.send(url, init, dispatcher)
    } catch (error) {
      // The caller's own cancellation stays recognisable.
      if (error instanceof Error && error.name === 'AbortError') throw error
      throw networkFailure(error, url.host)
    }
  }

  /** The proxy for an address: the configured one, else the environment's, else the system's. */
  async proxyFor(url: URL): Promise<string | null> {
    if (isLoopback(url.hostname)) return null
    return (await this.chosenProxyFor(url)) ?? (await this.#proxies.system?.(url.href)) ?? null
  }

  /** The proxy that the person named in place of the system's. */
  async chosenProxyFor(url: URL): Promise<string | undefined> {
    return (await this.#proxies.configured()) ?? (getProxyForUrl(url.href) || undefined)
  }

  /** Whether the authorities trusted here stand behind the certificate that a browser was shown at `url`. */
  async vouchesFor(url: URL, pem: string): Promise<boolean> {
    return (await import('./vouch.ts')).vouchesFor(url, pem, await this.proxyFor(url))
  }

  /** From now on requests get new sockets. The returned function drops the old ones, which after a sleep only look alive. */
  retire(): () => Promise<unknown> {
    const dispatchers = [...this.#dispatchers.values()]
    this.#dispatchers.clear()
    return () => Promise.all(dispatchers.map((dispatcher) => dispatcher.destroy()))
  }

  /** Only the desktop app is told of a sleep. Requests under way are left to end, since the clock may merely have been set. */
  #noticeSleep(): void {
    const before = this.#clockLead
    this.#clockLead = clockLead()
    if (this.#clockLead - before < SLEEP_MS) return
    for (const dispatcher of this.#dispatchers.values()) void dispatcher.close()
    this.#dispatchers.clear()
  }
}
