import { LocalGateway } from '../gateway/local/index.ts'
import { Router } from '../gateway/router.ts'
import { Network, type ProxySources } from '../network/index.ts'
import type { ProfileWithConfigReader } from '../store/index.ts'
import { configuredProxy } from '../store/proxy.ts'
import { directoryReader } from './directory.ts'

/** A profile's gateways, the network under them and the directory that they make. */
export function gatewaysOn(profile: ProfileWithConfigReader, systemProxy?: ProxySources['system']) {
  const network = new Network({ configured: () => configuredProxy(profile), system: systemProxy })
  const local = new LocalGateway({ ...profile, network })
  const gateway = new Router({ ...profile, network }, local)

  async function disconnect(): Promise<void> {
    const dropOldSockets = network.retire()
    await gateway.disconnect()
    await dropOldSockets()
  }

  return { network, local, gateway, directory: directoryReader(profile, gateway), disconnect }
}
