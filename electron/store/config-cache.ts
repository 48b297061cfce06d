import { readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Config } from '../../shared/config.ts'
import { configPath, stampOf } from './config-stamp.ts'

interface Cached {
  stamp: string
  config: Config
}

/** Another build may have other settings. A built file is named by a hash of its code and of all that it can load. */
const BUILD = basename(import.meta.url)

const ADDRESS_WITH_SECRET = /:\/\/.*(:.*@|\?)/s

/** A password or key typed into an address must be gone once its line is. */
const holdsSecret = (value: unknown): boolean =>
  typeof value === 'string'
    ? ADDRESS_WITH_SECRET.test(value)
    : Object.entries(value ?? {})
        .flat()
        .some(holdsSecret)

function recall(path: string): Cached | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as Cached
  } catch {
    return undefined
  }
}

/** What config.yaml says now. While the file is unchanged, the slow-loading parser and schema are not needed. */
export async function cachedConfig(folder: string): Promise<Config> {
  const path = join(folder, 'config.cache')
  // Taken before the file is read, so that an edit in between is not mistaken for what was read.
  const stamp = `${BUILD} ${stampOf(configPath(folder))}`
  const cached = recall(path)
  if (cached?.stamp === stamp) return cached.config

  const { ConfigFile } = await import('./config.ts')
  const config = new ConfigFile(folder, () => {}).read()
  try {
    if (!holdsSecret(config)) writeFileSync(path, JSON.stringify({ stamp, config } satisfies Cached), { mode: 0o600 })
  } catch {
    // On a full disk the next run parses the file again.
  }
  return config
}
