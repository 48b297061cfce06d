import { ConfigFile } from './config.ts'
import { openDatabase } from './database.ts'
import type { Renewals } from './lease.ts'
import type { Report } from './log.ts'
import type { Store } from './store.ts'
import type { Vault } from './vault.ts'

/** Everything that is kept, as one owner sees it. */
export interface Profile {
  folder: string
  store: Store
  vault: Vault
  renewals: Renewals
  config: ConfigFile
  report: Report
}

/** For the parts that change no setting. */
export type ProfileWithConfigReader = Omit<Profile, 'config'> & { config: Pick<ConfigFile, 'read'> }

export async function openProfile(env: NodeJS.ProcessEnv): Promise<Profile> {
  const database = await openDatabase(env)
  return { ...database, config: new ConfigFile(database.folder, () => database.store.announce('config')) }
}
