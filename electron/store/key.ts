import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { profileProblems } from '../../shared/problems/profile.ts'
import { operatorProblems } from '../../shared/problems/team.ts'
import { nodeCrypto } from './crypto.ts'
import type { Engine } from './engine.ts'

const KEYCHAIN_TIMEOUT_MS = 60_000

export type KeyLocation = 'environment' | 'keychain' | 'file'

interface KeyRecord {
  location: KeyLocation
  id: string
  /** Tells the right key from a wrong one. */
  check: string
}

const checkOf = (key: Buffer) => nodeCrypto().createHmac('sha256', key).update('switchboard key check').digest('base64')

async function keychainEntry(id: string) {
  const { AsyncEntry } = await import('@napi-rs/keyring')
  // Linux would otherwise fall back to kernel memory, which a reboot empties.
  return new AsyncEntry('Switchboard', id, { linux: { store: 'secret-service' } })
}

/** The one key that seals a profile's secrets, and the record of where it lives. */
export class ProfileKey {
  readonly #engine: Engine
  readonly #folder: string | null
  readonly #given: string | undefined
  #loading: Promise<{ key: Buffer; location: KeyLocation }> | undefined

  /** With no folder the database is shared between machines, and the key must be given. */
  constructor(engine: Engine, folder: string | null, given: string | undefined) {
    this.#engine = engine
    this.#folder = folder
    this.#given = given?.trim() || undefined
  }

  /** Makes the key on first use. While it is unreachable this throws `VAULT_LOCKED`, and the next call tries again. */
  load(): Promise<{ key: Buffer; location: KeyLocation }> {
    this.#loading ??= this.#load().catch((error: unknown) => {
      this.#loading = undefined
      throw error
    })
    return this.#loading
  }

  /** Throws if the profile is locked, and makes no key. */
  async assertUnlocked(): Promise<void> {
    if (this.#given || (await this.#record())) await this.load()
  }

  async #load() {
    if (this.#folder === null && !this.#given) throw operatorProblems.keyNeeded()
    const record = (await this.#record()) ?? (await this.#create())
    const key = this.#given ? this.#givenKey(this.#given) : Buffer.from(await this.#read(record), 'base64')
    if (checkOf(key) !== record.check) {
      const kept = record.location === 'file' ? this.#path(record.id) : 'the system keychain'
      throw profileProblems.keyWrong({ source: this.#given ? 'SWITCHBOARD_KEY' : kept })
    }
    return { key, location: record.location }
  }

  #givenKey(text: string): Buffer {
    if (!/^[\w+/-]{43}=?$/.test(text)) throw profileProblems.keyMalformed()
    return Buffer.from(text, 'base64')
  }

  #path(id: string): string {
    return join(this.#folder ?? '', `vault-${id}.key`)
  }

  async #record(): Promise<KeyRecord | undefined> {
    const row = await this.#engine.db.selectFrom('meta').select('value').where('name', '=', 'key').executeTakeFirst()
    return row && (JSON.parse(row.value) as KeyRecord)
  }

  async #read({ location, id }: KeyRecord): Promise<string> {
    if (location === 'environment') throw profileProblems.keyNotSet()
    if (location === 'file') {
      try {
        return readFileSync(this.#path(id), 'utf8')
      } catch {
        throw profileProblems.keyFileMissing({ path: this.#path(id) })
      }
    }
    const stored = await keychainEntry(id)
      .then((entry) => entry.getPassword(AbortSignal.timeout(KEYCHAIN_TIMEOUT_MS)))
      .catch(() => null)
    if (!stored) throw profileProblems.keychainUnreachable()
    return stored
  }

  async #keep(id: string, text: string): Promise<KeyLocation> {
    try {
      await (await keychainEntry(id)).setPassword(text, AbortSignal.timeout(KEYCHAIN_TIMEOUT_MS))
      return 'keychain'
    } catch {
      writeFileSync(this.#path(id), text, { mode: 0o600, flag: 'wx', flush: true })
      return 'file'
    }
  }

  // Each process keeps its candidate under an id of its own, and the database picks one.
  async #create(): Promise<KeyRecord> {
    const id = nodeCrypto().randomBytes(8).toString('hex')
    const key = this.#given ? this.#givenKey(this.#given) : nodeCrypto().randomBytes(32)
    const location = this.#given ? 'environment' : await this.#keep(id, key.toString('base64'))
    const candidate: KeyRecord = { location, id, check: checkOf(key) }
    await this.#engine.transaction(
      (db) =>
        db
          .insertInto('meta')
          .values({ name: 'key', value: JSON.stringify(candidate) })
          .onConflict((conflict) => conflict.doNothing())
          .execute(),
      'durable',
    )
    const chosen = (await this.#record()) ?? candidate
    if (chosen.id !== id && location === 'file') rmSync(this.#path(id))
    if (chosen.id !== id && location === 'keychain') await (await keychainEntry(id)).deleteCredential()
    return chosen
  }
}
