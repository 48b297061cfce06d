import type { ProxySources } from '../network/index.ts'
import { openProfile } from '../store/index.ts'
import { Accounts } from './accounts.ts'
import { History } from './activity/history.ts'
import { ActivityLog } from './activity/log.ts'
import { Agents } from './agents.ts'
import { Approvals } from './approvals.ts'
import { Apps } from './apps.ts'
import { downloadsFolder } from './calls/files.ts'
import { Calls } from './calls/index.ts'
import type { Context } from './context.ts'
import { gatewaysOn } from './gateways.ts'
import { Hosting } from './hosting.ts'
import { Permissions } from './permissions.ts'
import { Presence } from './presence.ts'
import { Requests } from './requests/index.ts'
import { Toolbox } from './search/toolbox.ts'

export interface ConnectorsOptions {
  /** Read for SWITCHBOARD_HOME, SWITCHBOARD_KEY and SWITCHBOARD_DOWNLOADS. */
  env?: NodeJS.ProcessEnv
  systemProxy?: ProxySources['system']
}

/** Opens the profile and the one service that every door calls. It contacts nothing and needs no key until asked to. */
export async function openConnectors({ env = process.env, systemProxy }: ConnectorsOptions = {}) {
  const profile = await openProfile(env)
  const { network, local, gateway, directory, disconnect } = gatewaysOn(profile, systemProxy)
  const activity = new ActivityLog(profile)
  const context: Context = { ...profile, gateway, activity, directory }

  const requests = new Requests(context)
  const accounts = new Accounts(context, requests)
  const apps = new Apps(context, local.definitions, accounts)
  const permissions = new Permissions(context)
  const toolbox = new Toolbox(context, permissions)

  return {
    profile,
    network,
    directory,
    apps,
    accounts,
    permissions,
    requests,
    toolbox,
    calls: new Calls(context, permissions, downloadsFolder(env)),
    approvals: new Approvals(profile.store),
    agents: new Agents(context),
    presence: new Presence(profile.store),
    history: new History(context),
    hosting: new Hosting(gateway, profile.config),

    /** After a sleep, sessions and sockets only look alive. */
    async wake(): Promise<void> {
      await disconnect()
      await accounts.check()
    },

    async close(): Promise<void> {
      await requests.close()
      await disconnect()
      await activity.flush().finally(() => profile.store.close())
    },
  }
}

export type Connectors = Awaited<ReturnType<typeof openConnectors>>
