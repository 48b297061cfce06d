import { join } from 'node:path'
import { AppError } from '../../shared/errors.ts'
import type { Engine } from './engine.ts'
import { ProfileKey } from './key.ts'
import { Renewals } from './lease.ts'
import { reportTo } from './log.ts'
import { migrate } from './migrations/index.ts'
import { prepareProfile, profileFolder, unreadable } from './profile.ts'
import { openSqlite } from './sqlite.ts'
import { Store } from './store.ts'
import { Vault } from './vault.ts'

/** The owner of everything in a person's own profile. */
const LOCAL_OWNER = 'local'

async function openEngine(path: string): Promise<Engine> {
  let engine: Engine | undefined
  try {
    engine = await openSqlite(path)
    await migrate(engine)
    return engine
  } catch (error) {
    await engine?.db.destroy()
    throw error instanceof AppError ? error : unreadable(path, error)
  }
}

/** The parts of a profile that differ from owner to owner. */
export function profileOn(engine: Engine, owner: string, key: ProfileKey) {
  const store = new Store(engine, owner)
  const vault = new Vault(store, key)
  return { store, vault, renewals: new Renewals(store, vault) }
}

/** A profile without its config. */
export async function openDatabase(env: NodeJS.ProcessEnv) {
  const folder = profileFolder(env)
  prepareProfile(folder)
  const engine = await openEngine(join(folder, 'switchboard.db'))
  const owned = profileOn(engine, LOCAL_OWNER, new ProfileKey(engine, folder, env.SWITCHBOARD_KEY))
  return { folder, ...owned, report: reportTo(folder) }
}
