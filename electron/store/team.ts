import { AppError } from '../../shared/errors.ts'
import { operatorProblems } from '../../shared/problems/team.ts'
import { profileOn } from './database.ts'
import type { Profile } from './index.ts'
import { ProfileKey } from './key.ts'
import { migrate } from './migrations/index.ts'

/** The profile's folder and config, with its rows in a PostgreSQL database that replicas share. */
export async function onPostgres(profile: Profile, url: string, key: string | undefined): Promise<Profile> {
  if (!/^postgres(ql)?:\/\//i.test(url)) throw operatorProblems.badDatabase()
  const { openPostgres } = await import('./postgres.ts')
  const engine = openPostgres(url)
  try {
    await migrate(engine)
  } catch (error) {
    await engine.db.destroy()
    if (error instanceof AppError || !(error instanceof Error)) throw error
    // A name with several addresses fails with a code alone.
    throw operatorProblems.databaseUnusable({ reason: error.message || String(Reflect.get(error, 'code')) })
  }
  return { ...profile, ...profileOn(engine, profile.store.owner, new ProfileKey(engine, null, key)) }
}
