import { cachedConfig } from '../store/config-cache.ts'
import { openDatabase } from '../store/database.ts'
import { gatewaysOn } from './gateways.ts'

/** As much of the service as it takes to list apps and accounts once. It keeps the config that it started with. */
export async function openLists(env: NodeJS.ProcessEnv = process.env) {
  const database = await openDatabase(env)
  const config = await cachedConfig(database.folder).catch(async (error: unknown) => {
    await database.store.close()
    throw error
  })
  const { gateway, directory, disconnect } = gatewaysOn({ ...database, config: { read: () => config } })
  return {
    directory,
    hosting: { refresh: (patienceMs: number) => gateway.refreshHosted(patienceMs) },
    close: () => disconnect().finally(() => database.store.close()),
  }
}

export type Lists = Awaited<ReturnType<typeof openLists>>
