import { profileProblems } from '../../shared/problems/profile.ts'
import { nodeCrypto } from './crypto.ts'
import type { ProfileKey } from './key.ts'
import type { Store } from './store.ts'
import type { OwnedTables } from './tables.ts'

const NONCE_BYTES = 12
const TAG_BYTES = 16

export interface Secret<Value> {
  value: Value
  /** Changes with every write. */
  version: string
}

/** Secrets, sealed one by one and bound to their row, so that one cannot be passed off as another. */
export class Vault {
  readonly key: ProfileKey
  readonly #store: Store
  readonly #opened: () => Promise<Map<string, Secret<unknown>>>

  constructor(store: Store, key: ProfileKey) {
    this.key = key
    this.#store = store
    this.#opened = store.cached(['secrets'], async () => new Map())
  }

  async read<Value>(id: string): Promise<Secret<Value> | undefined> {
    const opened = await this.#opened()
    const secret = opened.get(id) ?? (await this.#open(id))
    if (secret) opened.set(id, secret)
    return secret as Secret<Value> | undefined
  }

  /** The row for a value, for a caller who stores it in a transaction of its own. */
  async seal(id: string, value: unknown): Promise<OwnedTables['secrets']> {
    const { key } = await this.key.load()
    const nonce = nodeCrypto().randomBytes(NONCE_BYTES)
    const cipher = nodeCrypto().createCipheriv('aes-256-gcm', key, nonce).setAAD(this.#binding(id))
    const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()])
    const sealed = Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64')
    return { id, sealed, version: crypto.randomUUID(), lease: null }
  }

  async write(id: string, value: unknown): Promise<void> {
    const row = await this.seal(id, value)
    await this.#store.write(['secrets'], (queries) => queries.put('secrets', ['id'], row), 'durable')
  }

  async remove(id: string): Promise<void> {
    await this.#store.write(
      ['secrets'],
      (queries) => queries.delete('secrets').where('id', '=', id).execute(),
      'durable',
    )
  }

  /** The value that `seal` was given under this id. */
  async unseal<Value>(id: string, sealed: string): Promise<Value> {
    const { key } = await this.key.load()
    try {
      const bytes = Buffer.from(sealed, 'base64')
      const decipher = nodeCrypto().createDecipheriv('aes-256-gcm', key, bytes.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      })
      decipher.setAAD(this.#binding(id)).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES))
      const text = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()])
      return JSON.parse(text.toString()) as Value
    } catch {
      throw profileProblems.secretDamaged()
    }
  }

  #binding(id: string): Buffer {
    return Buffer.from(JSON.stringify([this.#store.owner, id]))
  }

  async #open(id: string): Promise<Secret<unknown> | undefined> {
    const row = await this.#store.from('secrets').select(['sealed', 'version']).where('id', '=', id).executeTakeFirst()
    return row && { value: await this.unseal(id, row.sealed), version: row.version }
  }
}
