import type { Config } from '../../../shared/config.ts'
import type { HostedId } from '../../../shared/hosting.ts'
import type { Network } from '../../network/index.ts'
import type { ProfileWithConfigReader } from '../../store/index.ts'
import type { Memory } from './memory.ts'

const NOUS = { gateway: 'https://connector-gateway.nousresearch.com', portal: 'https://portal.nousresearch.com' }

/** Where a hosted gateway is. A team gateway's addresses are empty until one is configured. */
export interface Site {
  kind: HostedId
  gateway: string
  portal: string
  /** Logins and lists are kept under this, so that none of them follows a change of address. */
  realm: string
}

export interface HostedContext extends ProfileWithConfigReader {
  network: Network
  site: Site
  memory: Memory
  /** Aborts when the gateway is disconnected, for requests that nobody's own signal ends. */
  stopped(this: void): AbortSignal
}

const base = (address: string) => URL.parse(address)?.href.replace(/\/+$/, '') ?? ''

export function siteOf(kind: HostedId, { url, portal_url }: Config['gateway']): Site {
  const gateway = base(url ?? (kind === 'nous' ? NOUS.gateway : ''))
  const portal = kind === 'nous' ? base(portal_url ?? NOUS.portal) : gateway
  return { kind, gateway, portal, realm: `${kind} ${portal} ${gateway}` }
}

export const hostOf = (address: string) => URL.parse(address)?.host ?? ''
